import { usePointing } from "../shell/pointing";
import type { Row } from "./types";

const MOST_NUMBERS_SHOWN = 14;

/** A number's distribution, as columns. The row above it opens to give the figures. */
export function Spread({ rows }: { rows: Row[] }) {
  const pointing = usePointing();
  const most = Math.max(...rows.map(({ value }) => value));
  const every = Math.ceil(rows.length / MOST_NUMBERS_SHOWN);
  return (
    <div class="dl-spread" aria-hidden="true">
      {rows.map(({ label, number, value, percent, fraction, squares }, index) => (
        <span
          key={label}
          title={`${label}: ${percent} · ${fraction}`}
          style={{ "--dl-share": value / most }}
          onPointerEnter={() => pointing.set({ lit: squares })}
          onPointerLeave={() => pointing.set({ lit: [] })}
        >
          <small>{index % every === 0 && number}</small>
        </span>
      ))}
    </div>
  );
}
