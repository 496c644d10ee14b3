import { usePart } from "../shell/link";
import type { Shift } from "./types";

/** What the latest change of rules did to the odds. */
export function OddsShift() {
  const shift = usePart<Shift>("shift");
  if (!shift) return null;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so keys must reach it
    <section class="dl-shift" aria-label="Change in the odds" tabIndex={0}>
      <h4 class="dl-heading">
        {shift.title} <span class="dl-odds-exact">exact</span>
      </h4>
      {shift.rows.map(({ label, before, after }) => (
        <p key={label} data-shift={label}>
          <span>{label}</span>
          <span class="dl-soft">{before} →</span>
          <b>{after}</b>
        </p>
      ))}
    </section>
  );
}
