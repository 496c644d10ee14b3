/** What designlab/ui/features/play/setup.py sends. The pieces placed so far are in the position. */
export interface Setup {
  player: string;
  /** Where pieces may stand. */
  squares: string[];
  tray: { kind: string; art: string; left: number }[];
  formations: string[];
  can_undo: boolean;
}
