import type { ComingRoll, Moves } from "../board/types";
import { Button } from "../controls/Button";
import { useLink } from "../shell/link";
import { usePointing } from "../shell/pointing";

// So that a3 comes before a10.
const padded = (text: string) => text.replace(/\d+/g, (rank) => rank.padStart(2, "0"));

/** Every move on the board. Pointing at one previews the odds after it. */
export function MoveList() {
  const link = useLink();
  const pointing = usePointing();
  const moves = link.part<Moves>("moves")?.list.filter(({ target }) => target);
  if (!moves?.length) return null;
  moves.sort((a, b) => (padded(a.text) < padded(b.text) ? -1 : 1));
  return (
    <section class="dl-moves" aria-label="Legal moves">
      <h4 class="dl-heading">Legal moves</h4>
      <div class="dl-row">
        {moves.map((move) => (
          <Button
            key={`${link.stamp} ${move.text}`}
            quiet
            onPress={() => link.send("play", { action: move.text })}
            onPoint={(on) => pointing.atMove(link, on ? move : null)}
          >
            {move.text}
          </Button>
        ))}
      </div>
    </section>
  );
}

/** While a roll is being chosen: its results that have no square to click. */
export function ResultList({ roll }: { roll: ComingRoll }) {
  const link = useLink();
  const results = roll.results.filter(({ target }) => !target);
  return (
    <section class="dl-moves dl-results-to-force" aria-label="Choose the roll">
      {results.length < roll.results.length && <p>Click the place where it lands.</p>}
      <div class="dl-row">
        {results.map(({ text, name }) => (
          <Button key={text} onPress={() => link.send("force", { result: text })}>
            {name}
          </Button>
        ))}
      </div>
    </section>
  );
}
