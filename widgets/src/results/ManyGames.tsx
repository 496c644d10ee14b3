import { Button } from "../controls/Button";
import { Inner } from "../shell/Inner";
import { type Link, useLink } from "../shell/link";

/** What designlab/ui/features/design/results.py sends. */
interface Many {
  games: number;
  possible: boolean;
  panel: string | null;
  /** Why the games no longer speak of what is shown. */
  stale: string;
}

export function ManyGamesButton() {
  const link = useLink();
  const many = link.part<Many>("many");
  if (!many) return null;
  return (
    <Button
      hint="Let bots play many games from here"
      disabled={!many.possible}
      onPress={() => link.send("many")}
    >
      {many.games} games
    </Button>
  );
}

export const panelOf = (link: Link) => link.part<Many>("many")?.panel;

export function ManyGames() {
  const link = useLink();
  const many = link.part<Many>("many");
  if (!many?.panel) return null;
  return (
    <>
      <div role="status">{many.stale && <p class="dl-report">{many.stale}</p>}</div>
      <div class="dl-many">
        <Inner id={many.panel} />
        <Button quiet icon="close" label="Close results" onPress={() => link.send("shut many")} />
      </div>
    </>
  );
}
