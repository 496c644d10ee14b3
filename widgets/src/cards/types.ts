// What designlab/ui/base/piles.py and designlab/ui/features/play/cards.py send.
export interface Face {
  name: string;
  /** All that it says. */
  words: string;
  count: number;
  /** Who played it. */
  by: string | null;
}

export interface Pile {
  key: string;
  label: string;
  owner: string | null;
  size: number;
  /** Whether its owner holds it. */
  hand: boolean;
  /** The faces in sight, with the top one last. */
  cards: Face[];
  /** How many of those, at the end, came together last. */
  latest: number;
  backs: number;
  /** Whether `cards` have just been taken away, as a finished trick is. */
  gone: boolean;
  /** Whether it lies shuffled and face down, so that its next card has odds. */
  drawn_from: boolean;
}

/** One card on the page. `at` tells copies apart. */
export interface Pick {
  pile: string;
  name: string;
  at: number;
}

export interface NextCard {
  basis: string;
  seat: string | null;
  rows: { cards: string[]; value: number; percent: string; fraction: string }[];
}
