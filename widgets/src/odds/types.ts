// What designlab/ui/features/odds.py sends.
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
}

export interface Landing extends Chance {
  /** What would happen there. */
  text: string;
  effect: "none" | "change" | "harm";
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
}
