import type { LayerProps } from "../board/layers/registry";
import type { Move, Moves } from "../board/types";
import { Button } from "../controls/Button";
import { type Link, useLink } from "../shell/link";
import { usePointing } from "../shell/pointing";
import "./Values.css";

// What designlab/ui/features/design/solve.py sends.
interface Row {
  text: string;
  /** The expected score of the player who decides, or with secrets how often to play it. */
  value: number;
  words: string;
  best: boolean;
}

interface Solved {
  note: string;
  /** Whose scores they are. Absent until the position is solved. */
  player?: string;
  /** "exact", "estimated" or "within a bound". */
  basis?: string;
  rows: Row[];
}

function shown(link: Link): Solved | null {
  return link.trait<boolean>("solve") ? link.part<Solved>("solved") : null;
}

function moveOf(link: Link, row: Row): Move | undefined {
  return link.part<Moves>("moves")?.list.find(({ text }) => text === row.text);
}

export function SolveSwitch() {
  const link = useLink();
  const on = link.trait<boolean>("solve");
  if (!link.part("solved")) return null;
  return (
    <Button
      quiet
      repeats
      pressed={on}
      hint="Show the value of each action under best play"
      onPress={() => link.setTrait("solve", !on)}
    >
      Solve
    </Button>
  );
}

function ValueRow({ row }: { row: Row }) {
  const link = useLink();
  const pointing = usePointing();
  const move = moveOf(link, row);
  const point = (on: boolean) => () => pointing.atMove(link, (on && move) || null);
  const play = () => (move ? link.send("play", { action: row.text }) : link.send("roll"));
  return (
    <li>
      <button
        type="button"
        class="dl-odds-row dl-value"
        data-value={row.text}
        data-best={row.best || undefined}
        onClick={(event) => event.detail < 2 && play()}
        onPointerEnter={point(true)}
        onPointerLeave={point(false)}
        onFocus={point(true)}
        onBlur={point(false)}
      >
        <span class="dl-odds-label">{row.text}</span>
        <span class="dl-soft">{row.best && "best"}</span>
        <b>{row.words}</b>
        <span class="dl-odds-bar" style={{ "--dl-share": row.value }} />
      </button>
    </li>
  );
}

/** Each action with its value. Pressing one plays it. */
export function Values() {
  const link = useLink();
  const solved = shown(link);
  if (!solved) return null;
  return (
    <section class="dl-values" aria-label="Values" data-solved={Boolean(solved.player)}>
      <h4 class="dl-heading">
        Best play {solved.basis && <span class="dl-odds-exact">{solved.basis}</span>}
      </h4>
      <p>{solved.note}</p>
      <ul class="dl-odds-rows">
        {solved.rows.map((row) => (
          <ValueRow key={`${link.stamp} ${row.text}`} row={row} />
        ))}
      </ul>
    </section>
  );
}

/** The value of going to each square: for the piece in hand, or else for a new piece. */
export function ValueFigures({ geometry, hand }: LayerProps) {
  const link = useLink();
  const bySquare = new Map<string, Row>();
  for (const row of shown(link)?.rows ?? []) {
    const move = moveOf(link, row);
    if (!move?.target || move.origin !== (hand?.selected ?? null)) continue;
    if (!bySquare.has(move.target)) bySquare.set(move.target, row);
  }
  const size = 9 + 2 * geometry.span;
  return (
    <g class="dl-value-figures" font-size={size}>
      {[...bySquare].map(([square, { words, best }]) => (
        <text
          key={square}
          transform={geometry.place(square)}
          x={50}
          y={88}
          data-figure={square}
          data-best={best || undefined}
        >
          {words}
        </text>
      ))}
    </g>
  );
}
