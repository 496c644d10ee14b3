import type { ComponentType } from "preact";
import type { Position } from "../board/types";
import { PairButton } from "../compare/SideBySide";
import { Button } from "../controls/Button";
import { useLink } from "../shell/link";
import { Ordered } from "../shell/registry";
import "./Rerun.css";

/** What designlab/ui/features/rerun.py sends. */
interface Runs {
  labels: string[];
  current: number;
  /** How the current run compares with the one it reran. */
  report: string;
  dice: boolean;
}

/** Further buttons after "Rerun from here". */
export const reruns = new Ordered<{ name: string; order: number; Control: ComponentType }>();

export function RunPicker() {
  const link = useLink();
  const runs = link.part<Runs>("runs");
  if (!runs || runs.labels.length < 2) return null;
  return (
    <select
      class="dl-field"
      aria-label="Run"
      value={runs.current}
      onChange={(event) => link.send("run", { index: event.currentTarget.selectedIndex })}
    >
      {runs.labels.map((label, index) => (
        <option key={label} value={index}>
          {label}
        </option>
      ))}
    </select>
  );
}

export function Report() {
  const report = useLink().part<Runs>("runs")?.report;
  return <div role="status">{report && <p class="dl-report">{report}</p>}</div>;
}

export function Rerun() {
  const link = useLink();
  const runs = link.part<Runs>("runs");
  if (!runs) return null;
  const disabled = link.part<Position>("position")?.phase === "over";
  const rerun = (fresh: boolean) => () => link.send("rerun", { fresh });
  return (
    <section class="dl-rerun" aria-label="Rerun" data-run={runs.current}>
      <div class="dl-row">
        {(runs.dice || reruns.entries.length > 0) && <b>Rerun from here</b>}
        {runs.dice && (
          <>
            <Button
              hint="Replay the later moves with the same dice"
              disabled={disabled}
              onPress={rerun(false)}
            >
              Same dice
            </Button>
            <Button
              hint="Replay the later moves with new dice"
              disabled={disabled}
              onPress={rerun(true)}
            >
              New dice
            </Button>
          </>
        )}
        {reruns.entries.map(({ name, Control }) => (
          <Control key={name} />
        ))}
        <PairButton />
        <RunPicker />
      </div>
      <Report />
    </section>
  );
}
