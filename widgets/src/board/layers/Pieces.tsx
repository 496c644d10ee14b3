import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { useArt } from "../art";
import { distance, type Geometry, SIDE } from "../geometry";
import type { Piece, Position } from "../types";
import type { LayerProps } from "./registry";

const SLIDE_MS = 190;

const identity = (piece: Piece) => `${piece.square} ${piece.art}`;

function without(pieces: Piece[], others: Piece[]): Piece[] {
  const known = new Set(others.map(identity));
  return pieces.filter((piece) => !known.has(identity(piece)));
}

/** Pairs pieces that left a square with those that reached one. No ids come, as they could leak. */
function compare(before: Position, after: Position, geometry: Geometry) {
  let gone = without(before.pieces, after.pieces);
  const slides: string[][] = [];
  for (const piece of without(after.pieces, before.pieces)) {
    const to = geometry.centre(piece.square);
    const away = ({ square }: Piece) => distance(geometry.centre(square), to);
    const alike = gone.filter(({ art }) => art === piece.art);
    const [source] = alike.sort((a, b) => away(a) - away(b));
    if (!source) continue;
    gone = gone.filter((other) => other !== source);
    const played = after.path[0] === source.square && after.path.at(-1) === piece.square;
    slides.push(played ? after.path : [source.square, piece.square]);
  }
  const returned = after.path.length > 2 && after.path[0] === after.path.at(-1);
  if (returned && after.said !== before.said && !after.roll) slides.push(after.path);
  // A piece that was only turned face up or down is still there.
  const isTurned = ({ square, owner }: Piece) =>
    after.pieces.some((piece) => piece.square === square && piece.owner === owner);
  return { gone: gone.filter((piece) => !isTurned(piece)), slides };
}

export function Pieces({ geometry, position, hand }: LayerProps) {
  const art = useArt();
  const group = useRef<SVGGElement>(null);
  const previous = useRef({ position, hand });
  const change = useMemo(() => {
    const { position: before, hand: last } = previous.current;
    return { ...compare(before, position, geometry), dropped: last?.carried && last.selected };
  }, [position]);
  previous.current = { position, hand };

  useLayoutEffect(() => {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    for (const path of change.slides.filter(([origin]) => origin !== change.dropped)) {
      const frames = path.map((square) => ({ transform: geometry.place(square, "px") }));
      group.current
        ?.querySelector(`[data-piece="${CSS.escape(path.at(-1) ?? "")}"]`)
        ?.animate(frames, { duration: SLIDE_MS * (path.length - 1), easing: "ease-in-out" });
    }
  }, [change]);

  const lifted = hand?.carried && position.pieces.find(({ square }) => square === hand.selected);
  const image = (piece: Piece) => ({ href: art(piece.art), width: SIDE, height: SIDE });
  return (
    <g ref={group} data-after-shot={position.shot || undefined}>
      {change.gone.map((piece) => (
        <g key={`gone ${identity(piece)}`} transform={geometry.place(piece.square)}>
          <image class="dl-vanishing" {...image(piece)} />
        </g>
      ))}
      {position.pieces.map((piece) => (
        <image
          key={identity(piece)}
          data-piece={piece.square}
          transform={geometry.place(piece.square)}
          opacity={piece === lifted ? 0.3 : 1}
          {...image(piece)}
        />
      ))}
      {lifted && hand.carried && (
        <image x={hand.carried.x - SIDE / 2} y={hand.carried.y - SIDE / 2} {...image(lifted)} />
      )}
    </g>
  );
}
