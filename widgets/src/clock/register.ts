import { holdings } from "../board/Players";
import { panels } from "../shell/registry";
import { ClockFace, ClockSwitch } from "./Clock";

panels.add({ name: "clock", slot: "tools", order: 3, Panel: ClockSwitch });
holdings.add({ name: "clock", order: 10, Holding: ClockFace });
