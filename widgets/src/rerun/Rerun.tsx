import type { ComponentType } from "preact";
import type { Game, Position } from "../board/types";
import { Button } from "../controls/Button";
import { useLink } from "../shell/link";
import { Ordered } from "../shell/registry";
import type { Runs } from "./types";
import "./Rerun.css";

/** Further buttons after "Same dice" and "New dice". */
export const reruns = new Ordered<{ name: string; order: number; Control: ComponentType }>();

/** How this run differs from the one that it repeats. In a Table, the two can be compared. */
export function Report({ compares }: { compares?: boolean }) {
  const link = useLink();
  const runs = link.part<Runs>("runs");
  const on = !!link.part("beside");
  return (
    <div role="status">
      {runs?.report && !link.part("play") && (
        <p class="dl-report">
          {compares && runs.has_source && link.allows("pair") && (
            <Button
              pressed={on}
              hint="Show this run beside the one that it repeats"
              onPress={() => link.send("pair", { on: !on })}
            >
              Side by side
            </Button>
          )}
          {runs.report}
        </p>
      )}
    </div>
  );
}

export function Rerun() {
  const link = useLink();
  const runs = link.part<Runs>("runs");
  if (!runs || !link.allows("rerun")) return null;
  const disabled = link.part<Position>("position")?.phase === "over";
  const what = link.part<Game>("game")?.rolls === false ? "cards" : "dice";
  const rerun = (fresh: boolean) => () => link.send("rerun", { fresh });
  return (
    <section class="dl-rerun dl-row" aria-label="Rerun" data-run={runs.current}>
      <span class="dl-soft">
        Rerun<span> from here</span>
      </span>
      {runs.dice && (
        <>
          <Button
            hint={`Replay the later moves with the same ${what}`}
            disabled={disabled}
            onPress={rerun(false)}
          >
            Same {what}
          </Button>
          <Button
            hint={`Replay the later moves with new ${what}`}
            disabled={disabled}
            onPress={rerun(true)}
          >
            New {what}
          </Button>
        </>
      )}
      {reruns.entries.map(({ name, Control }) => (
        <Control key={name} />
      ))}
    </section>
  );
}
