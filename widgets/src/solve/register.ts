import { layers } from "../board/layers/registry";
import { panels } from "../shell/registry";
import { SolveSwitch, ValueFigures, Values } from "./Values";

layers.add({ name: "value figures", order: 66, live: true, Layer: ValueFigures });
panels.add({ name: "values", slot: "side", order: 15, Panel: Values });
panels.add({ name: "solve switch", slot: "tools", order: 15, Panel: SolveSwitch });
