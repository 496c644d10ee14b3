import { panels } from "../shell/registry";
import { Report } from "./Rerun";
import { RunMenu } from "./RunMenu";

panels.add({ name: "runs", slot: "tools", order: 1, Panel: RunMenu });
panels.add({ name: "report", slot: "report", order: 50, Panel: () => <Report compares /> });
