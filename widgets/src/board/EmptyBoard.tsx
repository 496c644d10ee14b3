import { SIDE, sides, written } from "./geometry";
import type { LayerProps } from "./layers";

/** The background, the links, the places with their labels, and the coordinates. */
export function EmptyBoard({ geometry }: LayerProps) {
  const { board, margin, flipped } = geometry;
  const { width, height } = board;
  const places = [...geometry.places.values()];
  // Crisp edges close the hairlines between squares, but would make a slanted side jagged.
  const isUpright = places.every(({ corners }) =>
    sides(corners).every(([a, b]) => a.x === b.x || a.y === b.y),
  );
  const turn = `rotate(${flipped ? 180 : 0} ${width / 2} ${height / 2})`;
  return (
    <g font-size={Math.min(margin * 0.72, SIDE * 0.6)}>
      {board.background && (
        <image href={board.background} width={width} height={height} transform={turn} />
      )}
      {board.links.map((ends) => (
        <polyline
          key={ends.join()}
          class="dl-link-line"
          points={written(ends.map((end) => geometry.centre(end)))}
        />
      ))}
      <g shape-rendering={isUpright ? "crispEdges" : undefined}>
        {places.map(({ name, corners, shade }) => (
          <polygon key={name} class="dl-square" data-shade={shade} points={written(corners)} />
        ))}
      </g>
      {places
        .filter(({ label }) => label)
        .map(({ name, label }) => (
          <text key={name} class="dl-place-label" transform={geometry.place(name)} x={4} y={95}>
            {label}
          </text>
        ))}
      {board.x_labels.map(([text, x]) => (
        <text key={x} class="dl-coordinate" x={geometry.seen(x, 0).x} y={height + margin * 0.55}>
          {text}
        </text>
      ))}
      {board.y_labels.map(([text, y]) => (
        <text key={y} class="dl-coordinate dl-rank" x={-margin / 4} y={geometry.seen(0, y).y}>
          {text}
        </text>
      ))}
    </g>
  );
}
