import type { Piece, Position } from "../board/types";
import { Chart, type Drawing } from "../chart/Chart";
import { Button } from "../controls/Button";
import { useLink } from "../shell/link";

/** What designlab/ui/features/design/explore.py sends. */
export interface Explore {
  has_pieces: boolean;
  moves_follow: boolean;
  running: boolean;
  curve: { chart: Drawing; headline: string; basis: string } | null;
}

/** Odds over several turns. */
export function Ahead() {
  const link = useLink();
  const explore = link.part<Explore>("explore");
  const position = link.part<Position>("position");
  const rank = ({ owner, label }: Piece) => `${owner === position?.player ? 0 : 1} ${label}`;
  const pieces = [...(position?.pieces ?? [])].sort((a, b) => rank(a).localeCompare(rank(b)));
  if (!explore) return null;

  function onSubmit(event: SubmitEvent): void {
    event.preventDefault();
    const form = new FormData(event.currentTarget as HTMLFormElement);
    const [square, rolls] = [form.get("square"), Number(form.get("rolls"))];
    link.send("forecast", { square, rolls, with_moves: form.has("moves") });
  }

  return (
    <div class="dl-explore-columns">
      <form class="dl-ahead" onSubmit={onSubmit}>
        <label class="dl-row">
          The chance that
          <select class="dl-field" name="square">
            {pieces.map(({ square, label }) => (
              <option key={square} value={square}>
                {label} on {square} survives
              </option>
            ))}
            <option value="">the game is over</option>
          </select>
        </label>
        <label class="dl-row">
          after
          <input class="dl-field" name="rolls" type="number" min={1} max={200} defaultValue="10" />
          rolls
        </label>
        {explore.moves_follow && (
          <label class="dl-labelled">
            <input class="dl-switch" name="moves" type="checkbox" /> with the moves that follow
          </label>
        )}
        <div class="dl-row">
          <button type="submit" class="dl-button" data-look="primary">
            Work it out
          </button>
          {explore.running && <Button onPress={() => link.send("stop forecast")}>Stop</Button>}
        </div>
        <div role="status" data-forecast={explore.running ? "running" : "done"}>
          {explore.curve && (
            <>
              <p class="dl-heading">{explore.curve.headline}</p>
              <p class="dl-soft">{explore.curve.basis}</p>
            </>
          )}
        </div>
      </form>
      {explore.curve && <Chart chart={explore.curve.chart} />}
    </div>
  );
}
