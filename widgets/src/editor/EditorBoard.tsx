import { MoreArt } from "../board/art";
import { useGeometry } from "../board/geometry";
import { Surface } from "../board/input/Surface";
import type { BoardJson } from "../board/types";
import { useEditorHand } from "./hand";
import type { Draft } from "./types";

const HELP = "Board being edited. Type a square or use the arrows. Enter picks it, Delete empties.";

export function EditorBoard({ board, draft }: { board: BoardJson; draft: Draft }) {
  const scene = { geometry: useGeometry(board), position: draft.position, hand: useEditorHand() };
  return (
    <MoreArt.Provider value={draft.art}>
      <Surface scene={scene} help={HELP} data-unplayable={draft.problem ? true : undefined} />
    </MoreArt.Provider>
  );
}
