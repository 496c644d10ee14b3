import type { ComponentType } from "preact";
import { Ordered } from "../../shell/registry";
import type { Geometry } from "../geometry";
import type { Hand } from "../input/hand";
import type { Position } from "../types";

export interface LayerProps {
  geometry: Geometry;
  position: Position;
  /** What the user is doing. A board that is only a picture has none. */
  hand?: Hand;
}

/** What is drawn on a board, from the bottom up. The pieces are at 50. */
export const layers = new Ordered<{
  name: string;
  order: number;
  /** Drawn only on the board being played, not on pictures of other positions. */
  live?: boolean;
  Layer: ComponentType<LayerProps>;
}>();
