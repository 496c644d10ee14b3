import { panels, shortcuts } from "../shell/registry";
import { MoveList } from "./MoveList";
import { Resign } from "./Resign";
import { roll, Turn } from "./Turn";

panels.add({ name: "turn", slot: "turn", order: 50, Panel: Turn });
// Before the odds, or a preview would push it from under the pointer.
panels.add({ name: "moves", slot: "side", order: 18, Panel: MoveList });
panels.add({ name: "resign", slot: "tools", order: 30, Panel: Resign });
shortcuts.set("r", roll);
