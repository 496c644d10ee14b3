/** What designlab/ui/features/design/rerun.py sends. */
export interface Runs {
  labels: string[];
  current: number;
  /** How the current run compares with the one it reran. */
  report: string;
  dice: boolean;
  has_source: boolean;
}
