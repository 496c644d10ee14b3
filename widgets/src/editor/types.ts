// What designlab/ui/features/design/editor.py sends.
import type { Position } from "../board/types";

export interface Stock {
  owner: string;
  kind: string;
  art: string;
  /** The name of their variable, if these are tokens and not pieces. */
  tokens?: string;
}

export interface Variable {
  name: string;
  label: string;
  control: "switch" | "number" | "text";
  /** "piece", or what the board calls a place. */
  holder: string;
  /** A value for the game, or for each player or square. Some show only when picked. */
  cells: { key: string; value: string; always: boolean; place?: string }[];
}

export interface Draft {
  position: Position;
  art: Record<string, string>;
  text: string;
  /** Why it cannot be played. */
  problem: string;
  /** What the latest change did besides what was asked. */
  note: string;
  outcome: string;
  player: string;
  /** Whether the turn's roll has been made, in a game that opens turns with one. */
  rolled: boolean | null;
  can_undo: boolean;
  palette: Stock[];
  variables: Variable[];
}
