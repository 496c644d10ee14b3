import { Chart } from "../chart/Chart";
import { useLink } from "../shell/link";
import type { DataTable, Section, Sheet } from "./types";

function Cells({ table, title }: { table: DataTable; title: string }) {
  const figure = (column: number) => column >= table.texts || undefined;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so keys must reach it
    <section class="dl-cells" aria-label={`${title} table`} tabIndex={0}>
      <table>
        <thead>
          <tr>
            {table.heads.map((head, column) => (
              <th key={head} scope="col" data-figure={figure(column)}>
                {head}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {table.rows.map((row) => (
            <tr key={row.slice(0, table.texts).join()}>
              {table.heads.map((head, column) => (
                <td key={head} data-figure={figure(column)}>
                  {row[column]}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

function HeatChoice({ events }: { events: string[] }) {
  const link = useLink();
  return (
    <label class="dl-row dl-heading">
      Where
      <select
        class="dl-field"
        value={events[0]}
        onChange={(event) => link.send("heat", { event: event.currentTarget.value })}
      >
        {[...events].sort().map((name) => (
          <option key={name} value={name}>
            {name}
          </option>
        ))}
      </select>
    </label>
  );
}

/** One chart, table or heat map of a report. */
export function Figure({ section, sheet }: { section: Section; sheet: Sheet }) {
  const link = useLink();
  const { title, chart, table, picture, note } = section;
  return (
    <div class="dl-figure" data-wide={table ? true : undefined}>
      {picture ? (
        <HeatChoice events={sheet.events} />
      ) : (
        title && <h4 class="dl-heading">{title}</h4>
      )}
      {chart && <Chart chart={chart} onPick={(name) => link.send("pick", { name })} />}
      {table && <Cells table={table} title={title} />}
      {picture && <img src={picture.url} alt={picture.description} />}
      {note && <p class="dl-soft">{note}</p>}
    </div>
  );
}
