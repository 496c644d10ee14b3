import { Flip } from "../board/Flip";
import { Still } from "../board/Still";
import { Button } from "../controls/Button";
import { useLink, usePart } from "../shell/link";
import { MatchFrame } from "../shell/MatchFrame";
import { Notice } from "../shell/Notice";
import { Timeline } from "../timeline/Timeline";
import type { Pair, Side } from "./types";
import "./SideBySide.css";

const MOST_ROWS = 8;

export function caption({ left_behind, position }: Side): string {
  if (left_behind) return `This run ended on turn ${left_behind}`;
  return [position.said, position.status].filter(Boolean).join(" · ");
}

export function Summary({ pair }: { pair: Pair }) {
  const link = useLink();
  const turn = pair.first_difference;
  const ended = pair.sides.some(({ left_behind }) => left_behind);
  const none = ended ? "One run has ended before this" : "No difference here";
  return (
    <div class="dl-row">
      <b role="status">{pair.rows.length ? `Differences here: ${pair.rows.length}` : none}</b>
      {turn !== null && (
        <Button onPress={() => link.send("difference", { turn })}>
          Go to the first difference
        </Button>
      )}
    </div>
  );
}

function Differences({ pair }: { pair: Pair }) {
  const more = pair.rows.length - MOST_ROWS;
  return (
    <div class="dl-differences" data-differences={pair.rows.length}>
      <Summary pair={pair} />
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
function Boards() {
  const pair = usePart<Pair>("beside");
  if (!pair)
    return <p>Side by side could give away secrets. Take the designer's seat to see it.</p>;
  return (
    <div class="dl-pair">
      {pair.sides.map((side, index) => (
        <figure key={index} data-side={index} data-ended={side.left_behind ? true : undefined}>
          <figcaption>
            <b>{side.name}</b>
            <span class="dl-soft">{caption(side)}</span>
          </figcaption>
          <Still board={side.board} position={side.position} framed={pair.squares} art={side.art} />
        </figure>
      ))}
      <Timeline />
      <Differences pair={pair} />
      <Notice />
    </div>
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
