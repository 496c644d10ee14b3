import { Button } from "../../controls/Button";
import type { LayerProps } from "./registry";
import { arrowPath } from "./Targets";

/** The squares picked so far of a move with several stops. */
export function Route({ geometry, hand }: LayerProps) {
  if (!hand?.selected || !hand.route.length) return null;
  const points = [hand.selected, ...hand.route].map((square) => geometry.centre(square));
  return <path class="dl-arrow" data-route={hand.route.join(" ")} d={arrowPath(points)} />;
}

/** Plays the move as far as it has been picked. */
export function StopHere({ geometry, hand }: Required<LayerProps>) {
  const last = hand.route.at(-1);
  if (!last || hand.choices.length || !hand.canStop) return null;
  return (
    <div class="dl-chooser" style={geometry.beside(last, 160)}>
      <Button quiet hint={`Or click ${last} again`} onPress={() => hand.pick(last)}>
        Stop on {last}
      </Button>
    </div>
  );
}
