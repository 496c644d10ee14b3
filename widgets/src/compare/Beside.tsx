// Side by side in a Table: its own board stays, and the earlier run's is drawn in a tab.
import { aspectOf } from "../board/geometry";
import type { LayerProps } from "../board/layers/registry";
import { Frames, Still } from "../board/Still";
import { Button } from "../controls/Button";
import { useLink, usePart } from "../shell/link";
import { caption, Summary } from "./SideBySide";
import type { Pair } from "./types";

export function Beside() {
  const link = useLink();
  const pair = link.part<Pair>("beside");
  const earlier = pair?.sides[0];
  if (!pair || !earlier) return null;
  const { name, board, position, art, left_behind } = earlier;
  return (
    <div class="dl-earlier" style={{ "--dl-aspect": aspectOf(board) }}>
      <header>
        <span>
          <b>Before: {name}</b> <span class="dl-soft">{caption(earlier)}</span>
        </span>
        <Button
          quiet
          icon="close"
          label="Stop comparing"
          onPress={() => link.send("pair", { on: false })}
        />
      </header>
      <figure data-side={0} data-ended={left_behind ? true : undefined}>
        <Still board={board} position={position} framed={pair.squares} art={art} />
      </figure>
      <div class="dl-differences" data-differences={pair.rows.length}>
        <Summary pair={pair} />
        {pair.rows.map(([where, before, now]) => (
          <p key={where}>
            <b>{where}</b>
            <br />
            <span class="dl-soft">{before} →</span> {now}
          </p>
        ))}
      </div>
    </div>
  );
}

export function Differing({ geometry }: LayerProps) {
  return <Frames geometry={geometry} squares={usePart<Pair>("beside")?.squares ?? []} />;
}
