import { Still } from "../board/Still";
import type { Game, Position } from "../board/types";
import { useAnswer } from "../shell/answer";
import { useLink } from "../shell/link";

/** What designlab/ui/features/design/explore.py answers. */
interface Results {
  stamp: number;
  note: string;
  count: number;
  art: Record<string, string>;
  boards: {
    position: Position;
    squares: string[];
    percent: string;
    fraction: string;
    words: string[];
    rolls: string[];
  }[];
}

export function EveryRoll() {
  const link = useLink();
  const results = useAnswer<Results>("every roll");
  const board = link.part<Game>("game")?.board ?? null;
  if (!results) return null;
  const { note, count, boards, art, stamp } = results;
  if (!count) return <p class="dl-soft">{note}</p>;
  return (
    <>
      <p class="dl-soft">
        {note && `${note}: `}
        {count} distinct results, with exact chances. What matters most comes first
        {count > boards.length && `, and ${boards.length} are shown`}. Click one to roll it.
      </p>
      <div class="dl-every-roll" key={stamp}>
        {boards.map(({ position, squares, percent, fraction, words, rolls }) => (
          <button
            key={rolls.join()}
            type="button"
            data-result={rolls.join(", ")}
            onClick={() => link.send("force all", { rolls }, stamp)}
          >
            <Still board={board} position={position} framed={squares} art={art} />
            <span>
              <b>{percent}</b> <span class="dl-soft">{fraction}</span>
            </span>
            <span>{words.join(". ")}</span>
          </button>
        ))}
      </div>
    </>
  );
}
