import type { ComponentChildren } from "preact";
import { type LayerProps, layers } from "./layers/registry";
import "./Diagram.css";

interface Props extends LayerProps {
  /** Live layers to draw even on a picture. */
  also?: string[];
  children?: ComponentChildren;
}

/** A position, drawn. With no hand it is only a picture. */
export function Diagram({ children, also, ...props }: Props) {
  const { x, y, width, height } = props.geometry.box;
  const drawn = layers.entries.filter(
    ({ live, name }) => props.hand || !live || also?.includes(name),
  );
  return (
    <svg class="dl-diagram" viewBox={`${x} ${y} ${width} ${height}`} role="presentation">
      {/* biome-ignore lint/a11y/noAriaHiddenOnFocusable: a group of shapes takes no focus */}
      <g aria-hidden="true" class="dl-layers">
        {drawn.map(({ name, Layer }) => (
          <Layer key={name} {...props} />
        ))}
      </g>
      {children}
    </svg>
  );
}
