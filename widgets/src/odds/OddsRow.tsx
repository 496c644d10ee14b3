import { useState } from "preact/hooks";
import { Icon } from "../controls/Icon";
import { usePointing } from "../shell/pointing";
import { Spread } from "./Spread";
import type { Row } from "./types";

/** One event with its bar. Pointing at it lights its squares; pressing opens it by kind. */
export function OddsRow({ row }: { row: Row }) {
  const pointing = usePointing();
  const [open, setOpen] = useState(false);
  const { square } = pointing.now;
  const opens = row.kinds.length > 0;
  const light = () => pointing.set({ lit: row.squares });
  const dim = () => pointing.set({ lit: [] });
  return (
    <li>
      <button
        type="button"
        class="dl-odds-row"
        data-row={row.label}
        data-harm={row.harm || undefined}
        data-pointed={(square !== null && row.squares.includes(square)) || undefined}
        aria-expanded={opens ? open : undefined}
        onClick={() => setOpen(!open)}
        onPointerEnter={light}
        onPointerLeave={dim}
        onFocus={light}
        onBlur={dim}
      >
        <span class="dl-odds-label">
          {row.label}
          {row.faces && <span class="dl-soft"> (rolling {row.faces})</span>}
          {opens && (
            <span class="dl-opens">
              {"\u2060"}
              <Icon name="forward" />
            </span>
          )}
        </span>
        <span class="dl-odds-chance">
          {row.fold && <span class="dl-soft">{row.peak ?? "each"} </span>}
          <b>{row.percent}</b>
        </span>
        <span class="dl-odds-fraction">{row.fraction}</span>
        {row.fold !== "chart" && <span class="dl-odds-bar" style={{ "--dl-share": row.value }} />}
      </button>
      {row.fold === "chart" && <Spread rows={row.kinds} />}
      {open && opens && <OddsRows rows={row.kinds} />}
    </li>
  );
}

export function OddsRows({ rows }: { rows: Row[] }) {
  // Room for the longest fraction in every row keeps the percentages in one column.
  const digits = rows.reduce((most, row) => Math.max(most, row.fraction?.length ?? 0), 0);
  return (
    <ul class="dl-odds-rows" style={{ "--dl-digits": digits }}>
      {rows.map((row) => (
        <OddsRow key={row.label} row={row} />
      ))}
    </ul>
  );
}
