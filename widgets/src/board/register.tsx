import { MatchFrame } from "../shell/MatchFrame";
import { Notice } from "../shell/Notice";
import { panels, shortcuts, views } from "../shell/registry";
import { Turn } from "../turn/Turn";
import { Flip, flip } from "./Flip";
import { EmptyBoard, Lettering, Tags } from "./layers/EmptyBoard";
import { Badges, SquareMarks } from "./layers/Marks";
import { Pieces } from "./layers/Pieces";
import { Route } from "./layers/Route";
import { layers } from "./layers/registry";
import { Stacks } from "./layers/Stacks";
import { Arrow, Targets } from "./layers/Targets";
import { Impacts, LastMove } from "./layers/Traces";
import { Stage } from "./Stage";

layers.add({ name: "empty board", order: 0, Layer: EmptyBoard });
layers.add({ name: "last move", order: 10, Layer: LastMove });
layers.add({ name: "lettering", order: 25, Layer: Lettering });
layers.add({ name: "square marks", order: 30, Layer: SquareMarks });
layers.add({ name: "targets", order: 40, live: true, Layer: Targets });
layers.add({ name: "pieces", order: 50, Layer: Pieces });
layers.add({ name: "stacks", order: 55, Layer: Stacks });
layers.add({ name: "tags", order: 58, Layer: Tags });
layers.add({ name: "impacts", order: 60, Layer: Impacts });
layers.add({ name: "badges", order: 70, Layer: Badges });
layers.add({ name: "route", order: 75, live: true, Layer: Route });
layers.add({ name: "arrow", order: 80, live: true, Layer: Arrow });

panels.add({ name: "stage", slot: "stage", order: 50, Panel: Stage });
panels.add({ name: "flip", slot: "tools", order: 20, Panel: Flip });
shortcuts.set("F", flip);

views.set("board", () => (
  <MatchFrame class="dl-card dl-lone-board">
    <Stage />
    <Turn />
    <Notice />
  </MatchFrame>
));
