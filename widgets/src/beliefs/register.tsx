import { layers } from "../board/layers/registry";
import { SeatSwitch } from "../seats/SeatSwitch";
import { MatchFrame } from "../shell/MatchFrame";
import { Notice } from "../shell/Notice";
import { panels, views } from "../shell/registry";
import { BeliefPanel } from "./BeliefPanel";
import { BeliefBars, BeliefHeat } from "./Layers";
import { Picture } from "./Picture";

layers.add({ name: "belief heat", order: 5, live: true, Layer: BeliefHeat });
layers.add({ name: "belief bars", order: 66, live: true, Layer: BeliefBars });
panels.add({ name: "beliefs", slot: "side", order: 25, Panel: BeliefPanel });

views.set("beliefs", () => (
  <MatchFrame class="dl-card dl-lone-beliefs">
    <Picture />
    <div>
      <SeatSwitch />
      <BeliefPanel />
      <Notice />
    </div>
  </MatchFrame>
));
