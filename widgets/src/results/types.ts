// What designlab/ui/widgets/results_panel.py sends.
import type { Drawing } from "../chart/Chart";

export interface DataTable {
  heads: string[];
  rows: string[][];
  /** How many columns hold words. The rest hold figures. */
  texts: number;
}

export interface Section {
  title: string;
  note: string;
  chart?: Drawing;
  table?: DataTable;
  picture?: { url: string; description: string };
}

export interface Sheet {
  title: string;
  source: string;
  cautions: string[];
  findings: string[];
  sections: Section[];
  /** Those with a heat map, the one shown first. */
  events: string[];
}

export interface Run {
  status: "running" | "done" | "stopped" | "failed";
  done: number;
  total: number;
  /** The percentage done of the training that comes before the games, until it is over. */
  training: number | null;
}

export interface Challenge {
  run: Run | null;
  offered: boolean;
  /** What is said of the bots that stood up to it. */
  verdicts: string[];
}

export interface Opened {
  name: string;
  count: number;
  number: number;
  /** The games around the one that is open. */
  games: { number: number; label: string }[];
  loading: boolean;
  table: string | null;
  /** Why the game has no board, or that the list is out of date, or "". */
  note: string;
}
