import { useLayoutEffect } from "preact/hooks";
import type { LayerProps } from "../board/layers/registry";
import type { Seating } from "../seats/types";
import { useLink } from "../shell/link";
import { useFocus } from "./focus";
import type { Beliefs } from "./types";
import "./beliefs.css";

const BARS = { left: 16, width: 68, foot: 97, height: 29 };

/** Short enough for a square, and never rounded to impossible or to certain. */
export function wholePercent(value: number): string {
  const rounded = Math.round(100 * value);
  if (value > 0 && rounded === 0) return "<1%";
  return value < 1 && rounded === 100 ? ">99%" : `${rounded}%`;
}

/** The beliefs, and the place in `kinds` of the kind that the heat map shows, or -1. */
export function useHeat(): { beliefs: Beliefs | null; heated: number } {
  const link = useLink();
  const beliefs = link.part<Beliefs>("beliefs");
  const { kind } = useFocus();
  // On a board that is played on, the heat map waits to be asked for.
  const unasked = link.trait("_view") === "beliefs" ? beliefs?.chief : null;
  const shown = kind === undefined ? unasked : kind;
  return { beliefs, heated: beliefs?.kinds.findIndex(({ name }) => name === shown) ?? -1 };
}

/** The thing out of sight that the heat map shows, if any. */
export function useUnseen() {
  const link = useLink();
  const { beliefs, heated } = useHeat();
  const { kind } = useFocus();
  const isFirst = kind === undefined && heated < 0 && link.trait("_view") === "beliefs";
  return beliefs?.unseen?.find(({ name }) => isFirst || name === kind);
}

export function BeliefHeat({ geometry }: LayerProps) {
  const { beliefs, heated } = useHeat();
  const unseen = useUnseen();
  if (!beliefs || (heated < 0 && !unseen)) return null;
  const places = unseen
    ? Object.entries(unseen.places)
    : Object.entries(beliefs.pieces).map(([at, kinds]) => [at, kinds[heated]?.value ?? 0] as const);
  const values = places.map(([, value]) => value);
  // Full heat is kept for a likely piece, so that an even spread does not look like ten of them.
  const hottest = Math.max(...values, 0.25);
  return (
    <g class="dl-belief-heat">
      {places.map(([square, value]) => {
        const heat = value / hottest;
        if (!heat) return null;
        const style = { "--dl-belief-heat": `${100 * heat}%` };
        return <polygon key={square} points={geometry.outline(square)} style={style} />;
      })}
    </g>
  );
}

/** On each hidden piece: a bar for each kind, or the figure for the kind of the heat map. */
export function BeliefBars({ geometry, hand }: LayerProps) {
  const { beliefs, heated } = useHeat();
  const viewer = useLink().part<Seating>("seat")?.viewer;
  const focus = useFocus();
  const unseen = useUnseen();
  const selected = hand?.selected;
  useLayoutEffect(() => {
    if (hand) focus.set({ square: selected ?? null });
  }, [focus, selected]);
  // The designer sees every piece's face, which bars would cover.
  if (!beliefs || (viewer === "designer" && heated < 0 && !unseen)) return null;
  if (unseen)
    return (
      <g>
        {Object.entries(unseen.places).map(([square, value]) => (
          <g key={square} class="dl-belief" data-belief={square} transform={geometry.place(square)}>
            <text x={50} y={94}>
              {wholePercent(value)}
            </text>
          </g>
        ))}
      </g>
    );
  const room = BARS.width / beliefs.kinds.length;
  const bar = (value: number, index: number) => {
    const height = value && Math.max(4.5, value * BARS.height);
    const place = { x: BARS.left + index * room + 1, y: BARS.foot - height };
    return <rect key={index} data-series={index % 6} {...place} width={room - 2} height={height} />;
  };
  return (
    <g>
      {Object.entries(beliefs.pieces).map(([square, chances]) => (
        <g key={square} class="dl-belief" data-belief={square} transform={geometry.place(square)}>
          {heated < 0 ? (
            <>
              <rect
                x={BARS.left - 3}
                y={BARS.foot - BARS.height - 3}
                width={BARS.width + 6}
                height={BARS.height + 5}
                rx={4}
              />
              {chances.map(({ value }, index) => bar(value, index))}
            </>
          ) : (
            <text x={50} y={94}>
              {wholePercent(chances[heated]?.value ?? 0)}
            </text>
          )}
        </g>
      ))}
    </g>
  );
}
