import { layers } from "../board/layers/registry";
import { MatchFrame } from "../shell/MatchFrame";
import { Notice } from "../shell/Notice";
import { panels, views } from "../shell/registry";
import { Heat, HeatFigures, HeatSwitch } from "./Heat";
import { OddsPanel } from "./OddsPanel";
import { OddsShift } from "./Shift";

layers.add({ name: "heat", order: 20, live: true, Layer: Heat });
layers.add({ name: "heat figures", order: 65, live: true, Layer: HeatFigures });
panels.add({ name: "odds", slot: "side", order: 20, Panel: OddsPanel });
panels.add({ name: "shift", slot: "side", order: 22, Panel: OddsShift });
panels.add({ name: "heat switch", slot: "tools", order: 10, Panel: HeatSwitch });

views.set("odds", () => (
  <MatchFrame class="dl-card dl-lone-odds">
    <OddsPanel />
    <Notice />
  </MatchFrame>
));
