import { useMemo } from "preact/hooks";
import { type Geometry, SIDE, sides, written } from "../geometry";
import type { Caption, Shape } from "../types";
import type { LayerProps } from "./registry";

function Shapes({ shapes }: { shapes: Shape[] }) {
  return (
    <g stroke-linecap="round" stroke-linejoin="round">
      {shapes.map(([d, fill, stroke, width, opacity], index) => (
        <path
          key={index}
          d={d}
          fill={fill}
          stroke={stroke}
          stroke-width={width}
          opacity={opacity}
        />
      ))}
    </g>
  );
}

/** Given a geometry, they follow the board as it turns. */
function Captions({ captions, geometry }: { captions: Caption[]; geometry?: Geometry }) {
  return (
    <g class="dl-captions">
      {captions.map(([text, [x, y], size, [right, down], colour, hasRim], index) => {
        const at = geometry?.seen(x, y) ?? { x, y };
        return (
          <text
            key={index}
            x={at.x + right}
            y={at.y + down + 0.35 * size}
            font-size={size}
            fill={colour}
            stroke-width={hasRim ? size / 4 : 0}
          >
            {text}
          </text>
        );
      })}
    </g>
  );
}

function turn({ flipped, board }: Geometry): string {
  return `rotate(${flipped ? 180 : 0} ${board.width / 2} ${board.height / 2})`;
}

/** A layer that is drawn once for each geometry, as a large board has thousands of parts. */
function still(draw: (geometry: Geometry) => preact.JSX.Element) {
  return ({ geometry }: LayerProps) => useMemo(() => draw(geometry), [geometry]);
}

/** The designer's picture, the ground, the places, the coordinates and the key. */
export const EmptyBoard = still((geometry) => {
  const { board, margin } = geometry;
  const { height, background } = board;
  const places = [...geometry.places.values()];
  // Crisp edges close the hairlines between squares, but would make a slanted side jagged.
  const isUpright = places.every(({ corners }) =>
    sides(corners).every(([a, b]) => a.x === b.x || a.y === b.y),
  );
  return (
    <g font-size={Math.min(margin * 0.72, SIDE * 0.6)}>
      <g transform={turn(geometry)}>
        {background && (
          <image
            href={background[0]}
            x={background[1]}
            y={background[2]}
            width={background[3]}
            height={background[4]}
            preserveAspectRatio="none"
          />
        )}
        <Shapes shapes={board.ground} />
      </g>
      <g shape-rendering={isUpright ? "crispEdges" : undefined}>
        {places.map(({ name, corners, shade, tint }) => (
          <polygon
            key={name}
            class="dl-square"
            data-shade={shade}
            style={tint ? { fill: tint } : undefined}
            points={written(corners)}
          />
        ))}
      </g>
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
      <g transform={`translate(0 ${height + margin})`}>
        <Shapes shapes={board.key[1]} />
        <Captions captions={board.key[2]} />
      </g>
    </g>
  );
});

/** The arrows and the names, which no highlight should hide. */
export const Lettering = still((geometry) => (
  <g>
    <g transform={turn(geometry)}>
      <Shapes shapes={geometry.board.arrows} />
    </g>
    <Captions captions={geometry.board.captions} geometry={geometry} />
  </g>
));

export const Tags = still((geometry) => (
  <Captions captions={geometry.board.tags} geometry={geometry} />
));
