// What designlab/ui/features/timeline.py sends.
export interface Step {
  /** How many steps from the start it leads to. */
  index: number;
  /** The round's number, on the step that opens it. */
  round: number | null;
  opens_turn: boolean;
  player: string;
  roll: boolean;
  text: string;
  /** What came of it, where that says more than the text. */
  detail: string;
  harm: boolean;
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
