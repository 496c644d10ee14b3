import { modes, panels } from "../shell/registry";
import { EditButton, EditorFoot, EditorSide, EditorStage, EditorTurn } from "./Editor";

panels.add({ name: "edit", slot: "tools", order: 25, Panel: EditButton });
modes.add({
  name: "editor",
  order: 10,
  part: "editor",
  noShortcuts: true,
  slots: {
    stage: EditorStage,
    turn: EditorTurn,
    side: EditorSide,
    report: () => null,
    history: EditorFoot,
  },
});
