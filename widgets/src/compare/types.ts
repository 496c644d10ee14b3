// What designlab/ui/features/design/compare.py sends.
import type { BoardJson, Position } from "../board/types";

export interface Side {
  name: string;
  board: BoardJson | null;
  position: Position;
  art: Record<string, string>;
  /** The turn in which this run ended, if the cursor has gone past it. */
  left_behind?: number | null;
}

export interface Pair {
  sides: Side[];
  squares: string[];
  /** Where they differ, then what each side has there. */
  rows: string[][];
  report: string;
  first_difference: number | null;
}
