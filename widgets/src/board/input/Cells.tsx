// biome-ignore-all lint/a11y/useFocusableInteractive: the board holds the focus for its cells
// biome-ignore-all lint/a11y/noInteractiveElementToNoninteractiveRole: SVG has no table elements
import type { LayerProps } from "../layers/registry";

interface Props extends LayerProps {
  id: string;
  cursor: string | null;
}

/** The board as a screen reader and a pointer meet it: one labelled cell a square. */
export function Cells({ geometry, position, hand, id, cursor }: Props) {
  const contents = new Map<string, string[]>();
  for (const { square, label } of [...position.pieces, ...position.tokens, ...position.marks]) {
    contents.set(square, [...(contents.get(square) ?? []), label]);
  }
  const targets = new Set(hand?.offered.map((move) => move.target));
  const describe = (square: string) => {
    const legal = targets.has(square) ? ["legal move"] : [];
    const about = geometry.places.get(square)?.about;
    return [
      square,
      ...(about ? [about] : []),
      ...(contents.get(square) ?? ["empty"]),
      ...legal,
    ].join(", ");
  };
  const cell = (square: string) => (
    <polygon
      key={square}
      id={`${id}-${encodeURIComponent(square)}`}
      class="dl-cell"
      role="gridcell"
      aria-label={describe(square)}
      aria-selected={square === hand?.selected}
      data-square={square}
      data-cursor={square === cursor || undefined}
      data-grip={hand?.holdsPiece(square) || undefined}
      points={geometry.outline(square)}
    />
  );
  return (
    <>
      {geometry.rows.map((row) => (
        <g key={row[0]?.name} role="row">
          {row.map(({ name }) => cell(name))}
        </g>
      ))}
    </>
  );
}
