import { useArt } from "../art";
import { SIDE } from "../geometry";
import type { Mark } from "../types";
import type { LayerProps } from "./registry";

const CORNERS = [
  [80, 20],
  [20, 20],
  [80, 80],
  [20, 80],
];

/** Marks that cover a square and lie under its piece. */
export function SquareMarks({ geometry, position }: LayerProps) {
  const art = useArt();
  const marks = position.marks.filter(({ style }) => style === "square");
  return (
    <g>
      {marks.map((mark) => (
        <g key={mark.square + mark.mark} transform={geometry.place(mark.square)}>
          <image data-mark={mark.mark} href={art(mark.art)} width={SIDE} height={SIDE} />
        </g>
      ))}
    </g>
  );
}

/** Marks on pieces, and every mark's number, each in a corner of its own. */
export function Badges({ geometry, position }: LayerProps) {
  const art = useArt();
  const used = new Map<string, number>();
  const corner = ({ square }: Mark) => {
    const index = used.get(square) ?? 0;
    used.set(square, index + 1);
    return `translate(${CORNERS[index % CORNERS.length]})`;
  };
  return (
    <g>
      {position.marks.map((mark) => (
        <g key={mark.square + mark.mark} transform={geometry.place(mark.square)}>
          {(mark.style === "piece" || (mark.style === "badge" && !mark.text)) && (
            <g data-mark={mark.mark} transform={corner(mark)}>
              <image href={art(mark.art)} x={-22} y={-22} width={44} height={44} />
            </g>
          )}
          {mark.text && (
            <g class="dl-badge" data-badge={mark.mark} transform={corner(mark)}>
              <circle r={18} />
              <text font-size={Math.min(27, 46 / mark.text.length)}>{mark.text}</text>
            </g>
          )}
        </g>
      ))}
    </g>
  );
}
