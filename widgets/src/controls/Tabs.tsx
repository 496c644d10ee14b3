import type { ComponentType } from "preact";
import { useState } from "preact/hooks";
import { Button } from "./Button";
import "./forms.css";

/** One of several sheets, chosen by a row of buttons. */
export function Tabs({ sheets }: { sheets: Record<string, ComponentType> }) {
  const names = Object.keys(sheets);
  const [chosen, choose] = useState("");
  const current = names.includes(chosen) ? chosen : (names[0] ?? "");
  const Sheet = sheets[current];
  return (
    <div class="dl-tabs">
      <div class="dl-row dl-choices">
        {names.map((name) => (
          <Button key={name} quiet repeats pressed={name === current} onPress={() => choose(name)}>
            {name}
          </Button>
        ))}
      </div>
      {Sheet && <Sheet />}
    </div>
  );
}
