import { useEffect, useState } from "preact/hooks";
import { Chart, type Drawing } from "../chart/Chart";
import { Button } from "../controls/Button";
import { useLink } from "../shell/link";
import { Notice } from "../shell/Notice";
import "./DicePanel.css";

// What designlab/ui/widgets/dice_panel.py sends.
interface Dice {
  expressions: string[];
  most: number;
  mode: string;
  chart: Drawing;
  /** Each expression's name, mean, spread and range. */
  rows: string[][];
  /** How each expression was read. An offer is text to put in its place. */
  readings: { words: string; doubts: { text: string; offers: string[] }[] }[];
  contests: { first: string; second: string; wins: string; ties: string }[];
  note: string;
  rolls: number;
  seed: number;
  rolled: { last: string; mean: string }[];
}

const MODES = { exactly: "Exactly", "at least": "At least", "at most": "At most" };
const PAUSE_MS = 130;
const MOST_ROLLS = 100_000;

function Expressions({ dice }: { dice: Dice }) {
  const link = useLink();
  const shown = dice.expressions.join(", ");
  // Text that the kernel refuses stays in the field, to be put right.
  const [text, setText] = useState(shown);
  useEffect(() => setText(shown), [shown]);
  function submit(event: Event) {
    event.preventDefault();
    link.send("set", { expressions: text.split(/[,;]/).filter((part) => part.trim()) });
  }
  return (
    <form class="dl-dice-entry" onSubmit={submit}>
      <input
        class="dl-field"
        aria-label={`Dice expressions, up to ${dice.most}, with commas between`}
        placeholder="2d6+1, 4d6kh3, 3d6!, 5d10>=8"
        autocapitalize="off"
        autocomplete="off"
        spellcheck={false}
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
      />
      <button type="submit" class="dl-button">
        Show
      </button>
    </form>
  );
}

function Readings({ dice }: { dice: Dice }) {
  const link = useLink();
  function accept(index: number, offer: string) {
    const expressions = dice.expressions.flatMap((old, n) =>
      n === index ? offer.split(",") : old,
    );
    link.send("set", { expressions });
  }
  return (
    <dl class="dl-dice-readings" aria-label="How the dice were read" aria-live="polite">
      {dice.readings.map(({ words, doubts }, index) => (
        <div key={dice.expressions[index]}>
          <dt>{dice.expressions[index]}</dt>
          <dd>
            {words}
            {doubts.map(({ text, offers }) => (
              <div key={text} class="dl-notice dl-dice-doubt">
                <span>
                  <b>Check this.</b> {text}
                </span>
                {offers.map((offer) => (
                  <Button key={offer} onPress={() => accept(index, offer)}>
                    {`Use ${offer}`}
                  </Button>
                ))}
              </div>
            ))}
          </dd>
        </div>
      ))}
    </dl>
  );
}

/** Rolls in ever larger batches, so that the first few can be followed and the end is reached. */
function Rolling({ rolls }: { rolls: number }) {
  const link = useLink();
  const [running, setRunning] = useState(false);
  useEffect(() => {
    if (!running) return;
    if (rolls >= MOST_ROLLS) return setRunning(false);
    const times = Math.min(Math.ceil((rolls + 1) / 12), MOST_ROLLS - rolls);
    const timer = setTimeout(() => link.send("roll", { times }), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [link, running, rolls]);
  return (
    <div class="dl-row dl-dice-buttons">
      <Button primary repeats icon="die" onPress={() => link.send("roll", { times: 1 })}>
        Roll
      </Button>
      <Button repeats onPress={() => link.send("roll", { times: 100 })}>
        Roll 100
      </Button>
      <Button disabled={rolls >= MOST_ROLLS} onPress={() => setRunning(!running)}>
        {running ? "Stop" : "Keep rolling"}
      </Button>
      <Button quiet disabled={!rolls} onPress={() => link.send("reset")}>
        Reset
      </Button>
    </div>
  );
}

function Figures({ dice }: { dice: Dice }) {
  return (
    <table class="dl-dice-figures" aria-label="Exact figures">
      <thead>
        <tr>
          {["Dice", "Mean", "Spread", "Range"].map((head) => (
            <th key={head} scope="col" title={head === "Spread" ? "Standard deviation" : undefined}>
              {head}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {dice.rows.map(([name, ...cells]) => (
          <tr key={name}>
            <th scope="row">{name}</th>
            {cells.map((cell, index) => (
              <td key={index}>{cell}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Rolled({ dice }: { dice: Dice }) {
  const count = `${dice.rolls.toLocaleString("en")} roll${dice.rolls === 1 ? "" : "s"}`;
  const interval = dice.rolled[0]?.mean.includes("±") ? " ± is a 95% interval." : "";
  return (
    <div data-rolls={dice.rolls}>
      {dice.rolled.map(({ last, mean }, index) => (
        <p key={index} class="dl-dice-rolled">
          <span class="dl-dice-total">{last}</span>
          <b>{dice.expressions[index]}</b> mean so far {mean}
        </p>
      ))}
      {dice.rolls > 0 && (
        <p class="dl-soft">
          The dots and these means are estimates from {count}, with seed {dice.seed}.{interval}
        </p>
      )}
    </div>
  );
}

export function DicePanel() {
  const link = useLink();
  const dice = link.part<Dice>("dice");
  if (!dice) return <Notice />;
  return (
    <div class="dl-card dl-dice">
      <div class="dl-dice-top">
        <Expressions dice={dice} />
        <Notice />
        <Readings dice={dice} />
      </div>
      <div class="dl-dice-column">
        <div class="dl-row">
          {Object.entries(MODES).map(([mode, label]) => (
            <Button
              key={mode}
              quiet
              pressed={mode === dice.mode}
              onPress={() => link.send("set", { mode })}
            >
              {label}
            </Button>
          ))}
        </div>
        <Chart chart={dice.chart} />
      </div>
      <div class="dl-dice-column">
        <Figures dice={dice} />
        {dice.contests.length > 0 && (
          <ul class="dl-dice-contests" aria-label="Which rolls higher">
            {dice.contests.map(({ first, second, wins, ties }) => (
              <li key={`${first} ${second}`}>
                <span>
                  {first} beats {second}
                </span>{" "}
                <b>{wins}</b> <span class="dl-soft">ties {ties}</span>
              </li>
            ))}
          </ul>
        )}
        <p class="dl-soft">These figures are exact. {dice.note}</p>
        <Rolling rolls={dice.rolls} />
        <Rolled dice={dice} />
      </div>
    </div>
  );
}
