import { usePointing } from "../../shell/pointing";
import { type Point, written } from "../geometry";
import type { LayerProps } from "./registry";

/** The selected square, and where its piece may go. */
export function Targets({ geometry, position, hand }: LayerProps) {
  if (!hand) return null;
  const targets = new Set(hand.offered.flatMap((move) => move.target ?? []));
  const { selected } = hand;
  if (selected) targets.delete(selected);
  return (
    <g>
      {selected && <polygon class="dl-selected" points={geometry.outline(selected)} />}
      {[...targets].map((square) => {
        const { x, y } = geometry.centre(square);
        const occupied = hand.holdsPiece(square);
        const moves = hand.movesTo(square);
        // Stacks would cover a ring.
        if (position.tokens.some((stack) => stack.square === square)) {
          const frame = { "data-target": square, points: geometry.outline(square) };
          return <polygon key={square} class="dl-target" data-occupied {...frame} />;
        }
        return (
          <circle
            key={square}
            class="dl-target"
            data-target={square}
            data-occupied={occupied || undefined}
            data-remote={moves.every(({ remote }) => remote) || undefined}
            cx={x}
            cy={y}
            r={
              occupied
                ? 45
                : !selected && !moves.some(({ cards }) => cards)
                  ? 4
                  : moves.every(({ via }) => via.length > hand.route.length)
                    ? 10
                    : 15
            }
          />
        );
      })}
    </g>
  );
}

/** The move pointed at. */
export function Arrow({ geometry, hand }: LayerProps) {
  const { move } = usePointing().now;
  if (!move?.target || hand?.carried) return null;
  const tip = geometry.centre(move.target);
  if (!move.origin) return <circle class="dl-target" cx={tip.x} cy={tip.y} r={15} />;
  const points = [move.origin, ...move.via].map((square) => geometry.centre(square));
  return <path class="dl-arrow" d={arrowPath([...points, tip])} />;
}

/** A line through some points, with a head at the last. */
export function arrowPath(points: Point[]): string {
  const [tail, tip] = points.slice(-2);
  if (!tail || !tip) return "";
  const angle = Math.atan2(tip.y - tail.y, tip.x - tail.x);
  const barb = (turn: number) =>
    `${tip.x - 30 * Math.cos(angle + turn)} ${tip.y - 30 * Math.sin(angle + turn)}`;
  return `M${written(points)}M${barb(0.6)}L${tip.x} ${tip.y}L${barb(-0.6)}`;
}
