import type { Drawing } from "../chart/Chart";

/** What designlab/ui/features/play/bots.py sends. */
export interface Advice {
  players: string[];
  bots: string[];
  adviser: string;
  thinking: boolean;
  /** The percentage done, while the adviser has still to learn the game. */
  training: number | null;
  hint: { text: string; path: string[] } | null;
  charted: boolean;
}

/** The chart of the win chance. */
export interface Chance {
  player: string;
  chart: Drawing;
  chance: string;
  swing: string;
  biggest: { step: number; text: string; roll: boolean; points: string; detail: string }[];
  method: string;
  /** From 0 to 1. */
  done: number;
  running: boolean;
}
