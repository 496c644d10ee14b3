import { Flip } from "../board/Flip";
import { Still } from "../board/Still";
import type { BoardJson, Position } from "../board/types";
import { Button } from "../controls/Button";
import { useLink, usePart } from "../shell/link";
import { MatchFrame } from "../shell/MatchFrame";
import { Notice } from "../shell/Notice";
import { Timeline } from "../timeline/Timeline";
import "./SideBySide.css";

/** What designlab/ui/features/compare.py sends. */
interface Pair {
  sides: {
    name: string;
    board: BoardJson | null;
    position: Position;
    art: Record<string, string>;
    /** The turn in which this run ended, if the cursor has gone past it. */
    left_behind?: number | null;
  }[];
  squares: string[];
  /** Where they differ, then what each side has there. */
  rows: string[][];
  report: string;
  first_difference: number | null;
}

const MOST_ROWS = 8;

function Differences({ pair }: { pair: Pair }) {
  const link = useLink();
  const turn = pair.first_difference;
  const ended = pair.sides.some(({ left_behind }) => left_behind);
  const none = ended ? "One run has ended before this" : "No difference here";
  const more = pair.rows.length - MOST_ROWS;
  return (
    <div class="dl-differences" data-differences={pair.rows.length}>
      <div class="dl-row">
        <b role="status">{pair.rows.length ? `Differences here: ${pair.rows.length}` : none}</b>
        {turn !== null && (
          <Button onPress={() => link.send("difference", { turn })}>
            Go to the first difference
          </Button>
        )}
      </div>
      {pair.rows.length > 0 && (
        <table class="dl-rows" aria-label="Differences">
          <thead>
            <tr>
              <td />
              {pair.sides.map(({ name }, index) => (
                <th key={index} scope="col">
                  {name}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {pair.rows.slice(0, MOST_ROWS).map(([where, left, right]) => (
              <tr key={where}>
                <th scope="row">{where}</th>
                <td>{left}</td>
                <td>{right}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {more > 0 && <p class="dl-soft">and {more} more</p>}
      {pair.report && <p class="dl-report">{pair.report}</p>}
    </div>
  );
}

/** Two boards at one moment, then the timeline that moves both. */
export function Boards() {
  const pair = usePart<Pair>("beside");
  if (!pair)
    return <p>Side by side could give away secrets. Take the designer's seat to see it.</p>;
  return (
    <div class="dl-pair">
      {pair.sides.map(({ name, board, position, art, left_behind }, index) => (
        <figure key={index} data-side={index} data-ended={left_behind ? true : undefined}>
          <figcaption>
            <b>{name}</b>
            <span class="dl-soft">
              {left_behind
                ? `This run ended on turn ${left_behind}`
                : [position.said, position.status].filter(Boolean).join(" · ")}
            </span>
          </figcaption>
          <Still board={board} position={position} framed={pair.squares} art={art} />
        </figure>
      ))}
      <Timeline />
      <Differences pair={pair} />
      <Notice />
    </div>
  );
}

export function PairButton() {
  const link = useLink();
  const on = !!link.part("beside");
  if (!link.part<{ has_source: boolean }>("runs")?.has_source) return null;
  return (
    <Button
      pressed={on}
      hint="Show this run beside the one that it repeats"
      onPress={() => link.send("pair", { on: !on })}
    >
      Side by side
    </Button>
  );
}

export function SideBySide() {
  return (
    <MatchFrame class="dl-card dl-lone-pair">
      <Boards />
      <span class="dl-lone-pair-tools">
        <Flip />
      </span>
    </MatchFrame>
  );
}
