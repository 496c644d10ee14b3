// What designlab/ui/features/play/timeline.py sends.
export interface Step {
  /** How many steps from the start it leads to. */
  index: number;
  /** The turn's number, on the step that opens it. A set-up's is 0. */
  turn: number | null;
  player: string;
  roll: boolean;
  /** Whether that is of cards. */
  draw?: boolean;
  text: string;
  /** What came of it, where that says more than the text. */
  detail: string;
  harm: boolean;
  /** Whether the roll was chosen or entered, not drawn. */
  forced: boolean;
  commented?: boolean;
  /** What else was played in its place. */
  branches?: string[];
}

export interface Line {
  cursor: number;
  length: number;
  /** Only those near the cursor, so that a long game costs no more than a short one. */
  steps: Step[];
  /** Where this run first departs from the one it reran. */
  difference: number | null;
  ending: string;
}

export interface Note {
  node: number;
  where: string;
  text: string;
}

export interface Annotations {
  comments: Note[];
  lines: Note[];
  /** How many of either are left out. */
  more: number;
}
