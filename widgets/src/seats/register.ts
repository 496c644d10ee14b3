import { layers } from "../board/layers/registry";
import { panels } from "../shell/registry";
import { SeatSwitch } from "./SeatSwitch";
import { Zones } from "./Zones";

panels.add({ name: "seat", slot: "tools", order: 5, Panel: SeatSwitch });
layers.add({ name: "zones", order: 15, Layer: Zones });
