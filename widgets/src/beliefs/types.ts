// What designlab/ui/features/play/beliefs.py sends.
import type { Chance, Row } from "../odds/types";

export interface Attack {
  /** Targets with the same odds. */
  squares: string[];
  /** What a strike on one of them may do. */
  rows: Row[];
}

export interface Beliefs {
  title: string;
  /** "exact", "estimated" or "rough". */
  basis: string;
  /** Why there is nothing to show, if so. */
  note: string;
  assumption: string;
  kinds: { name: string; art: string }[];
  /** The kind that matters most, which is shown first. */
  chief: string | null;
  /** For each hidden piece, its chance of being each kind, in the order of `kinds`. */
  pieces: Record<string, Chance[]>;
  can_strike: boolean;
  uncertainty: string;
  /** The assumptions that can be chosen, and the one in force. */
  models: string[];
  model: string;
  /** For each sort of thing that is out of sight, the chance that one is on each place. */
  unseen?: { name: string; places: Record<string, number> }[];
  /** Hidden piles, and secret counters with their values in place of cards. */
  piles?: { name: string; verb: string; cards: [string, number][]; reasons: string[] }[];
  /** The worlds have to be sampled first, which the kernel does when asked to "infer". */
  pending?: boolean;
}
