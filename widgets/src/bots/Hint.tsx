import type { LayerProps } from "../board/layers/registry";
import { arrowPath } from "../board/layers/Targets";
import { Button } from "../controls/Button";
import { useLink, usePart } from "../shell/link";
import type { Advice } from "./types";

export function Hint() {
  const link = useLink();
  const advice = link.part<Advice>("advice");
  const hint = advice?.hint;
  const training = advice?.training ?? null;
  const busy = training === null ? "is thinking…" : `is training: ${training}%`;
  return (
    <div role="status">
      {(hint || advice?.thinking) && (
        <div class="dl-hint dl-row" data-hint={hint?.text}>
          <span>
            The {advice.adviser} bot {hint ? "would play " : busy}
            <b>{hint?.text}</b>
          </span>
          {hint && <Button onPress={() => link.send("play_hint")}>Play it</Button>}
          <Button
            quiet
            icon="close"
            label={hint ? "Hide the hint" : "Stop thinking"}
            onPress={() => link.send("drop_hint")}
          />
        </div>
      )}
    </div>
  );
}

export function HintArrow({ geometry }: LayerProps) {
  const points = usePart<Advice>("advice")?.hint?.path.map((square) => geometry.centre(square));
  const [first, second] = points ?? [];
  if (!points || !first) return null;
  if (!second) return <circle class="dl-arrow dl-hinted" cx={first.x} cy={first.y} r={32} />;
  return <path class="dl-arrow dl-hinted" d={arrowPath(points)} />;
}
