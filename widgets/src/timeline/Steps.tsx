import { useLayoutEffect, useRef } from "preact/hooks";
import type { Game } from "../board/types";
import { Icon } from "../controls/Icon";
import { useLink } from "../shell/link";
import type { Line, Step } from "./types";

// A die's face is set off, or "2 pawn lost" would read as a count. A square needs no such help.
const ENDS_IN_A_NUMBER = /(^|[ ,])-?\d+$/;

function Entry({ step, line }: { step: Step; line: Line }) {
  const link = useLink();
  const current = step.index === line.cursor;
  const branches = link.allows("branch") ? step.branches : undefined;
  const differs = step.index === line.difference;
  return (
    <>
      <button
        type="button"
        class="dl-step"
        tabIndex={current ? 0 : -1}
        aria-current={current ? "step" : undefined}
        data-index={step.index}
        data-kind={step.roll ? "roll" : "move"}
        data-harm={step.harm || undefined}
        data-differs={differs || undefined}
        title={differs ? "The first difference from the earlier run" : step.player}
        onClick={() => link.send("seek", { step: step.index })}
      >
        {differs && <b>≠</b>}
        {step.roll && <Icon name={step.draw ? "cards" : "die"} />}
        <span>
          <span class="dl-step-text">{step.text}</span>
          {step.detail && `${ENDS_IN_A_NUMBER.test(step.text) ? " ·" : ""} ${step.detail}`}
        </span>
        {step.forced && <small class="dl-forced">forced</small>}
        {step.commented && (
          <span class="dl-commented" role="img" aria-label="with a comment">
            <Icon name="comment" />
          </span>
        )}
      </button>
      {branches?.map((text, branch) => (
        <button
          key={branch}
          type="button"
          class="dl-step"
          data-kind="branch"
          aria-label={`Switch to the branch ${text}`}
          title="Switch to this branch"
          onClick={(event) => event.detail < 2 && link.send("branch", { step: step.index, branch })}
        >
          <Icon name="branch" />
          {text}
        </button>
      ))}
    </>
  );
}

/** Turn 0 is the set-up. With none, the turn began above the steps that were sent. */
function turnName(turn: number | null | undefined): string {
  return turn ? `${turn}.` : turn === 0 ? "" : "…";
}

function turnsOf(steps: Step[]): Step[][] {
  const groups: Step[][] = [];
  for (const step of steps) {
    if (step.turn !== null || !groups.length) groups.push([]);
    groups.at(-1)?.push(step);
  }
  return groups;
}

/** By whole rows. Not scrollIntoView, which would scroll the notebook too. */
function centre(box: HTMLElement | null): void {
  const current = box?.querySelector<HTMLElement>("[aria-current]");
  if (!box) return;
  const [top, row] = [current?.offsetTop ?? 0, current?.offsetHeight || 1];
  box.scrollTo(0, top - row * Math.floor((box.clientHeight / row - 0.9) / 2));
}

export function Steps({ line }: { line: Line }) {
  const link = useLink();
  const colours = link.part<Game>("game")?.colours;
  const list = useRef<HTMLOListElement>(null);
  useLayoutEffect(() => centre(list.current), [line]);
  // The steps wrap anew when the width changes, as when a sidebar opens.
  useLayoutEffect(() => {
    const sizes = new ResizeObserver(() => centre(list.current));
    if (list.current) sizes.observe(list.current);
    return () => sizes.disconnect();
  }, []);
  const before = (line.steps[0]?.index ?? 1) - 1;
  const after = (line.steps.at(-1)?.index ?? 0) + 1;
  const more = (step: number, text: string) => (
    <li>
      <button type="button" class="dl-step dl-soft" onClick={() => link.send("seek", { step })}>
        {text}
      </button>
    </li>
  );
  return (
    <ol ref={list} class="dl-steps" aria-label="Rolls and moves">
      {line.length === 0 && <li class="dl-soft">Nothing has been played yet.</li>}
      {before > 0 && more(before, "Earlier turns…")}
      {turnsOf(line.steps).map((steps) => (
        <li key={steps[0]?.index} style={{ "--dl-colour": colours?.[steps[0]?.player ?? ""] }}>
          {colours && <span class="dl-swatch" />}
          <span class="dl-turn-number">{turnName(steps[0]?.turn)}</span>
          {steps.map((step) => (
            <Entry key={step.index} step={step} line={line} />
          ))}
        </li>
      ))}
      {after <= line.length ? more(after, "Later turns…") : null}
      {after > line.length && line.ending && <li class="dl-ending">{line.ending}</li>}
    </ol>
  );
}
