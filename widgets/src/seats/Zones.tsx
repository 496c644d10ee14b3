import { type Geometry, type Point, sides, written } from "../board/geometry";
import type { LayerProps } from "../board/layers/registry";
import "./seats.css";

/** The same text for a side, whichever of the two places that share it is asked. */
function sideKey(ends: Point[]): string {
  return ends
    .map(({ x, y }) => `${Math.round(x)} ${Math.round(y)}`)
    .sort()
    .join();
}

/** Some squares, tinted, with one line round them all. */
export function Zone(props: { geometry: Geometry; squares: string[]; name: string }) {
  const { geometry, squares, name } = props;
  const outlines = [...new Set(squares)].map((square) => geometry.corners(square));
  // A side that two of the squares share is inside the zone.
  const border = new Map<string, Point[]>();
  for (const side of outlines.flatMap(sides)) {
    if (!border.delete(sideKey(side))) border.set(sideKey(side), side);
  }
  return (
    <g class="dl-zone" data-zone={name}>
      <path d={outlines.map((corners) => `M${written(corners)}z`).join("")} />
      <path d={[...border.values()].map((side) => `M${written(side)}`).join("")} />
    </g>
  );
}

/** Marks that cover a region, such as the reach of an aura. */
export function Zones({ geometry, position }: LayerProps) {
  const zones = new Map<string, string[]>();
  for (const { label, square, style } of position.marks) {
    if (style === "zone") zones.set(label, [...(zones.get(label) ?? []), square]);
  }
  return (
    <g>
      {[...zones].map(([label, squares]) => (
        <Zone key={label} geometry={geometry} squares={squares} name={label} />
      ))}
    </g>
  );
}
