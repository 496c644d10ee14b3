// What designlab/ui/features/play/odds.py sends.
export interface Chance {
  value: number;
  percent: string;
  fraction: string;
}

export interface Row extends Chance {
  label: string;
  /** What must be rolled for it, if the label does not say. */
  faces?: string;
  squares: string[];
  /** Whether a piece is lost. */
  harm: boolean;
  /** The same event by kind of piece, or the results that share this row. */
  kinds: Row[];
  /** How the results in `kinds` were folded: each has this chance, or they make a chart. */
  fold?: "each" | "chart";
  /** The likeliest number of a chart, whose chance the row gives. */
  peak?: string;
  /** A result's place in a chart. */
  number?: number;
}

export interface Landing extends Chance {
  /** What would happen there. */
  text: string;
  /** The tokens that it would bring or cost, where that can go several ways. */
  detail?: string;
  effect: "none" | "change" | "tokens" | "harm";
}

export interface Odds {
  title: string;
  note: string;
  /** "exact", or how they were estimated. */
  basis?: string;
  /** Whose beliefs they are averaged over, in a game with secrets. */
  seat?: string | null;
  rows: Row[];
  highlights: Row[];
  squares: Record<string, Landing>;
  loss: string;
  /** For a move that the roll settles: what is at stake, to show at its target. */
  tip?: { lines: string[]; detail: string };
}

export interface Shift {
  title: string;
  rows: { label: string; before: string; after: string }[];
}
