import { useLink } from "../shell/link";
import { Table } from "../table/Table";
import "./ScenarioTable.css";

/** What designlab/ui/widgets/side_by_side.py sends. */
interface Cell {
  answer: string;
  fraction: string;
  problem: string;
  mark: "" | "changed" | "broke";
  expected: string;
  note: string;
  opens: boolean;
}

interface Verdicts {
  variants: string[];
  summary: string;
  rows: { scenario: string; question: string; cells: Cell[] }[];
  opened: [number, number] | null;
}

const MARKS = { "": "", changed: "△ changed", broke: "✗ broke" };

function Answer({ cell, pressed, open }: { cell: Cell; pressed: boolean; open(): void }) {
  const { answer, fraction, problem, mark, expected, note } = cell;
  const remarks = [MARKS[mark], mark === "broke" && expected].filter(Boolean);
  return (
    <button
      type="button"
      data-mark={mark}
      title={[note, expected].filter(Boolean).join(" ") || undefined}
      aria-pressed={pressed}
      aria-disabled={!cell.opens}
      onClick={(event) => cell.opens && event.detail < 2 && open()}
    >
      {problem ? (
        <small>{problem}</small>
      ) : (
        <span>
          <b>{answer}</b> <span class="dl-soft">{fraction}</span>
          {expected && mark !== "broke" && (
            <span role="img" aria-label="as expected">
              {" ✓"}
            </span>
          )}
        </span>
      )}
      {remarks.length > 0 && <small class="dl-verdict-mark">{remarks.join(", ")}</small>}
    </button>
  );
}

export function ScenarioTable() {
  const link = useLink();
  const verdicts = link.part<Verdicts>("verdicts");
  // Another seat than the designer's has been taken, so only the Table may show.
  if (!verdicts) return <Table />;
  const { variants, rows, summary, opened } = verdicts;
  const row = opened && rows[opened[0]];
  const cell = opened && row?.cells[opened[1]];
  return (
    <>
      <div class="dl-card dl-verdicts">
        <table>
          <thead>
            <tr>
              <th scope="col">Scenario</th>
              {variants.map((variant) => (
                <th key={variant} scope="col">
                  {variant}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map(({ scenario, question, cells }, row) => (
              <tr key={row} data-first={scenario !== rows[row - 1]?.scenario || undefined}>
                <th scope="row">
                  <b>{scenario}</b> {question}
                </th>
                {cells.map((cell, column) => (
                  <td key={variants[column]} data-cell={`${row} ${column}`}>
                    <Answer
                      cell={cell}
                      pressed={opened?.[0] === row && opened[1] === column}
                      open={() => link.send("open cell", { row, column })}
                    />
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
        <p class="dl-soft">{summary}. Click one to open it.</p>
      </div>
      {opened && row && cell && (
        <>
          <p class="dl-verdict-opened" role="status">
            <b>{row.scenario}</b> · {variants[opened[1]]}
            <span class="dl-soft"> {cell.problem || cell.note}</span>
          </p>
          <Table />
        </>
      )}
    </>
  );
}
