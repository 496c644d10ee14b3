import { PileList } from "../cards/Pile";
import { MoreArt } from "./art";
import { Diagram } from "./Diagram";
import {
  distance,
  type Geometry,
  type Place,
  type Point,
  sides,
  useGeometry,
  written,
} from "./geometry";
import type { BoardJson, Position } from "./types";
import "./Still.css";

const WORDS = new Map(Object.entries({ True: "yes", False: "no" }));

interface Props {
  position: Position;
  /** Squares to frame, because they differ from another board's. */
  framed: string[];
  art: Record<string, string>;
}

/** A position as a picture: its board, or its counters where there is none, and its cards. */
export function Still({ board, ...props }: Props & { board: BoardJson | null }) {
  const { piles } = props.position;
  const rest = board ? <StillBoard board={board} {...props} /> : <StillCounters {...props} />;
  return (
    <MoreArt.Provider value={props.art}>
      {piles.length ? (
        <div class="dl-still-cards">
          {rest}
          <PileList piles={piles} />
        </div>
      ) : (
        rest
      )}
    </MoreArt.Provider>
  );
}

function StillCounters(props: Props) {
  return (
    <span class="dl-still-counters">
      {props.position.counters.map(({ label, player, value }) => (
        <span key={`${player} ${label}`}>
          <span class="dl-soft">{player ? `${player}: ${label}` : label}</span>{" "}
          <b>{WORDS.get(value) ?? value}</b>
        </span>
      ))}
    </span>
  );
}

function StillBoard({ board, position, framed }: Props & { board: BoardJson }) {
  const geometry = useGeometry(board);
  return (
    <Diagram geometry={geometry} position={position}>
      <Frames geometry={geometry} squares={framed} />
    </Diagram>
  );
}

export function Frames({ geometry, squares }: { geometry: Geometry; squares: string[] }) {
  const places = squares.flatMap((square) => geometry.places.get(square) ?? []);
  return (
    <g>
      {places.map((place) => (
        <path key={place.name} class="dl-framed" data-framed={place.name} d={frame(place)} />
      ))}
    </g>
  );
}

/** A path just inside a place's outline, with rounded corners. */
function frame({ centre, corners }: Place): string {
  const towards = (a: Point, b: Point, share: number) => ({
    x: a.x + (b.x - a.x) * share,
    y: a.y + (b.y - a.y) * share,
  });
  const inner = sides(corners.map((corner) => towards(centre, corner, 0.92)));
  const cut = (a: Point, b: Point) => towards(a, b, Math.min(0.5, 11 / distance(a, b)));
  const curves = inner.map(([before, corner], index) => {
    const after = inner[(index + 1) % inner.length]?.[1] ?? corner;
    return `${written([cut(corner, before)])}Q${written([corner, cut(corner, after)])}`;
  });
  return `M${curves.join("L")}z`;
}
