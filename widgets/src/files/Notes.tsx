import { usePart } from "../shell/link";

/** What designlab/ui/features/play/timeline.py sends. */
export interface Notes {
  names: Record<string, string>;
  comment: string;
  glyphs: string;
}

/** Who sat in a seat, where the match's tags say. */
export function Person({ player }: { player: string }) {
  const name = usePart<Notes>("notes")?.names[player];
  return typeof name === "string" ? <span class="dl-person">{name}</span> : null;
}
