/** What designlab/ui/features/play/seats.py sends. */
export interface Seating {
  seat: string;
  /** `warning` says whose secrets the seat would show, if any that are not shown now. */
  seats: { name: string; label: string; warning: string }[];
  /** Whose view the page has: a player's, the spectator's or the designer's. */
  viewer: string;
  /** Whose turn it is at a shared screen, and whether they have come to it. */
  curtain: { player: string; lifted: boolean } | null;
  /** Whether the cursor is in the past of a game whose secrets are still kept. */
  reviewing: boolean;
  over: boolean;
}
