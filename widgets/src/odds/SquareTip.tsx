import type { LayerProps } from "../board/layers/registry";
import type { Moves } from "../board/types";
import { usePart } from "../shell/link";
import { usePointing } from "../shell/pointing";
import type { Odds } from "./types";

/** What the roll would do on the square pointed at, or what hangs on the move pointed at. */
export function SquareTip({ geometry, hand }: LayerProps) {
  const { square, move, preview } = usePointing().now;
  const forces = usePart<Moves>("moves")?.roll?.choosing;
  const odds = usePart<Odds>("odds");
  const landing = square && !hand?.selected ? odds?.squares[square] : undefined;
  const stakes = hand?.choices.length ? undefined : preview?.tip;
  return (
    <div role="status">
      {move?.target && stakes && (
        <div class="dl-tip" data-stakes style={geometry.beside(move.target, 55)}>
          {stakes.lines.map((line) => (
            <b key={line}>{line}</b>
          ))}
          <small>{stakes.detail}</small>
        </div>
      )}
      {square && (landing?.text || landing?.detail) && !stakes && (
        <div class="dl-tip" style={geometry.beside(square, 55)}>
          <b>
            {square}: {landing.text}
          </b>
          <small>{landing.detail}</small>
          <small>
            {landing.percent} · {landing.fraction}
            {forces && " · click to force this roll"}
          </small>
        </div>
      )}
    </div>
  );
}
