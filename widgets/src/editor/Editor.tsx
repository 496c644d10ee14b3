// The editor takes over the Table's slots. The odds panel stays, and follows each edit.
import { useState } from "preact/hooks";
import { Fitted } from "../board/Stage";
import { Still } from "../board/Still";
import type { Game } from "../board/types";
import { Button } from "../controls/Button";
import { Field } from "../controls/Field";
import { OddsPanel } from "../odds/OddsPanel";
import { useLink, usePart } from "../shell/link";
import { EditorBoard } from "./EditorBoard";
import { EditorCards } from "./EditorCards";
import { Palette } from "./Palette";
import type { Draft } from "./types";
import { Variables } from "./Variables";
import "./Editor.css";

export function EditButton() {
  const link = useLink();
  if (!link.allows("edit") || link.part("editor") || link.part("beside")) return null;
  return <Button quiet icon="edit" label="Edit the position" onPress={() => link.send("edit")} />;
}

export function EditorStage() {
  const link = useLink();
  const [game, draft] = [link.part<Game>("game"), link.part<Draft>("editor")];
  if (!game || !draft) return null;
  const { board, players } = game;
  if (!board && game.cards) return <EditorCards piles={draft.position.piles} />;
  if (!board) return <Still board={null} position={draft.position} framed={[]} art={draft.art} />;
  const isNear = (owner: string) => (owner === players[0]) !== link.trait<boolean>("flipped");
  return (
    <div class="dl-stage">
      <Palette stocks={draft.palette.filter(({ owner }) => !isNear(owner))} />
      <Fitted board={board}>
        <EditorBoard board={board} draft={draft} />
      </Fitted>
      <Palette tools stocks={draft.palette.filter(({ owner }) => isNear(owner))} />
    </div>
  );
}

export function EditorTurn() {
  const link = useLink();
  const [game, draft] = [link.part<Game>("game"), link.part<Draft>("editor")];
  if (!game || !draft) return null;
  const close = (keep: boolean) => () => link.send("edit close", { keep });
  return (
    <div class="dl-editor dl-turn">
      <div class="dl-row">
        <Button primary home={1} disabled={!!draft.problem} onPress={close(true)}>
          Done
        </Button>
        <Button onPress={close(false)}>Cancel</Button>
        <Button quiet repeats disabled={!draft.can_undo} onPress={() => link.send("edit undo")}>
          Undo
        </Button>
      </div>
      <div class="dl-row">
        <select
          class="dl-field"
          aria-label="Side to move"
          value={draft.player}
          onChange={(event) => link.send("edit side", { player: event.currentTarget.value })}
        >
          {game.players.map((player) => (
            <option key={player} value={player}>
              {player} to move
            </option>
          ))}
        </select>
        {draft.rolled !== null && (
          // biome-ignore lint/a11y/noLabelWithoutControl: Field is the control
          <label class="dl-labelled">
            <Field
              type="checkbox"
              value={draft.rolled ? "True" : "False"}
              onEnter={(text) => link.send("edit rolled", { rolled: text === "True" })}
            />
            {game.rolls ? "has rolled" : "has drawn"}
          </label>
        )}
      </div>
      <div role="status">
        {draft.problem && <p class="dl-editor-problem">{draft.problem}</p>}
        {draft.note && <p class="dl-report">{draft.note}</p>}
        {draft.outcome && <p class="dl-report">The game is over here. {draft.outcome}.</p>}
      </div>
    </div>
  );
}

/** Beside a board, which fills the stage, the cards go with the odds. */
export function EditorSide() {
  const piles = usePart<Draft>("editor")?.position.piles ?? [];
  return (
    <>
      {usePart<Game>("game")?.board && <EditorCards piles={piles} />}
      <EditorOdds />
    </>
  );
}

function EditorOdds() {
  const draft = usePart<Draft>("editor");
  const done = usePart<Game>("game")?.rolls ? "rolled" : "drawn";
  if (!draft || draft.problem) return null;
  if (draft.rolled) return <p class="dl-soft">Untick “has {done}” to see this turn's odds.</p>;
  return <OddsPanel />;
}

export function EditorFoot() {
  return (
    <div class="dl-editor-foot">
      <EditorText />
      <Variables variables={usePart<Draft>("editor")?.variables ?? []} />
    </div>
  );
}

function EditorText() {
  const link = useLink();
  const hasBoard = link.part<Game>("game")?.board;
  // Refused text must go even where the position, and so its text, stays the same.
  const [resets, setResets] = useState(0);
  const reset = (command: string) => () => {
    setResets(resets + 1);
    link.send(command);
  };
  return (
    <div class="dl-row dl-editor-text">
      <Field
        key={resets}
        type="text"
        label="Position as text"
        keepsRefused
        value={link.part<Draft>("editor")?.text ?? ""}
        onEnter={(text) => link.send("edit text", { text })}
      />
      <Button onPress={reset("edit start")}>Start position</Button>
      {hasBoard && <Button onPress={reset("edit clear")}>Clear board</Button>}
    </div>
  );
}
