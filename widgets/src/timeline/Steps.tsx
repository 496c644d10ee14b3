import { useLayoutEffect, useRef } from "preact/hooks";
import { Icon } from "../controls/Icon";
import { useLink } from "../shell/link";
import type { Line, Step } from "./types";

// A die's face is set off, or "2 pawn lost" would read as a count. A square needs no such help.
const ENDS_IN_A_NUMBER = /(^|[ ,])-?\d+$/;

function Entry({ step, line }: { step: Step; line: Line }) {
  const link = useLink();
  const current = step.index === line.cursor;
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
        {step.roll && <Icon name="die" />}
        <span>
          <span class="dl-step-text">{step.text}</span>
          {step.detail && `${ENDS_IN_A_NUMBER.test(step.text) ? " ·" : ""} ${step.detail}`}
        </span>
      </button>
      {step.branches?.map((text, branch) => (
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

/** Round 0 is the set-up. With none, the round began above the steps that were sent. */
function roundName(round: number | null | undefined): string {
  return round ? `${round}.` : round === 0 ? "" : "…";
}

function split(steps: Step[], opens: (step: Step) => boolean): Step[][] {
  const groups: Step[][] = [];
  for (const step of steps) {
    if (opens(step) || !groups.length) groups.push([]);
    groups.at(-1)?.push(step);
  }
  return groups;
}

/** Not scrollIntoView, which would scroll the notebook too. */
function centre(box: HTMLElement | null): void {
  const current = box?.querySelector<HTMLElement>("[aria-current]");
  box?.scrollTo(0, current ? current.offsetTop - (box.clientHeight - current.offsetHeight) / 2 : 0);
}

export function Steps({ line }: { line: Line }) {
  const link = useLink();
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
      {split(line.steps, (step) => step.round !== null).map((steps) => (
        <li key={steps[0]?.index}>
          <span class="dl-round">{roundName(steps[0]?.round)}</span>
          <span class="dl-round-steps">
            {split(steps, (step) => step.opens_turn).map((turn) => (
              <span key={turn[0]?.index} class="dl-turn-steps">
                {turn.map((step) => (
                  <Entry key={step.index} step={step} line={line} />
                ))}
              </span>
            ))}
          </span>
        </li>
      ))}
      {after <= line.length ? more(after, "Later turns…") : null}
      {after > line.length && line.ending && <li class="dl-ending">{line.ending}</li>}
    </ol>
  );
}
