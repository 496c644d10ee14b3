import { useState } from "preact/hooks";
import { Button } from "../controls/Button";
import { Field } from "../controls/Field";
import { useLink } from "../shell/link";
import type { Runs } from "./types";

/** Renames the run on show, or deletes it on a second press. */
function RunSheet({ runs, onDone }: { runs: Runs; onDone(): void }) {
  const link = useLink();
  const [asked, setAsked] = useState(false);
  const index = runs.current;
  const remove = () => link.send("delete run", { index }).then(onDone);
  return (
    <fieldset
      class="dl-run-sheet"
      aria-label="This run"
      onKeyDown={(event) => event.key === "Escape" && onDone()}
    >
      <Field
        type="text"
        label="Name of this run"
        value={runs.labels[index] ?? ""}
        onEnter={(name) => link.send("rename run", { index, name })}
      />
      <div class="dl-row">
        <Button
          icon="erase"
          disabled={runs.labels.length < 2}
          onPress={asked ? remove : () => setAsked(true)}
        >
          {asked ? "Delete it for good?" : "Delete this run"}
        </Button>
        <Button quiet icon="close" label="Close" onPress={onDone} />
      </div>
    </fieldset>
  );
}

export function RunMenu() {
  const link = useLink();
  const runs = link.part<Runs>("runs");
  const [open, setOpen] = useState(false);
  const manages = link.allows("rename run");
  if (!runs || (runs.labels.length < 2 && !manages)) return null;
  return (
    <div class="dl-runs">
      <span class="dl-soft">Run</span>
      <select
        class="dl-field"
        aria-label="Run"
        title={runs.labels[runs.current]}
        value={runs.current}
        onChange={(event) => link.send("run", { index: event.currentTarget.selectedIndex })}
      >
        {runs.labels.map((label, index) => (
          <option key={index} value={index}>
            {label}
          </option>
        ))}
      </select>
      {manages && (
        <Button
          quiet
          repeats
          icon="more"
          label="Rename or delete this run"
          pressed={open}
          onPress={() => setOpen(!open)}
        />
      )}
      {manages && open && <RunSheet key={runs.current} runs={runs} onDone={() => setOpen(false)} />}
    </div>
  );
}
