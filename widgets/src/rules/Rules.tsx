import { useContext, useState } from "preact/hooks";
import type { Game } from "../board/types";
import { Button } from "../controls/Button";
import { OddsShift } from "../odds/Shift";
import { Report } from "../rerun/Rerun";
import { RunMenu } from "../rerun/RunMenu";
import { usePart } from "../shell/link";
import { MatchFrame } from "../shell/MatchFrame";
import { Notice } from "../shell/Notice";
import { Slot } from "../shell/Slot";
import { Narrow } from "../table/narrow";
import { Options } from "./Options";
import { Rulebook } from "./Rulebook";
import "./Rules.css";

/** The options and the rulebook that they rewrite: side by side with room, else one at a time. */
export function Rules() {
  const options = usePart("options");
  const editing = usePart("editor");
  const [chosen, choose] = useState<string | null>(null);
  const names = useContext(Narrow) ? ["Rulebook", "Options"] : ["Options", "Rulebook"];
  const shown = chosen ?? names[0];
  if (!options) return <Rulebook />;
  return (
    <div class="dl-rules" data-shown={shown}>
      <div class="dl-row dl-choices">
        {names.map((name) => (
          <Button key={name} quiet repeats pressed={name === shown} onPress={() => choose(name)}>
            {name}
          </Button>
        ))}
      </div>
      <Options />
      <Rulebook revealed={shown} />
      {editing ? (
        <div class="dl-shift">
          <Slot name="side" />
        </div>
      ) : (
        <OddsShift />
      )}
    </div>
  );
}

export function RulesPanel() {
  const game = usePart<Game>("game");
  return (
    <MatchFrame class="dl-card dl-lone-rules">
      <div class="dl-row">
        <h3 class="dl-heading">
          {game?.name}
          <span class="dl-soft">{game?.changes.map((change) => ` · ${change}`)}</span>
        </h3>
        <RunMenu />
      </div>
      <Rules />
      <Report />
      <Notice />
    </MatchFrame>
  );
}
