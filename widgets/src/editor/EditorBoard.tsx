import { useMemo } from "preact/hooks";
import { MoreArt } from "../board/art";
import { useCursor } from "../board/cursor";
import { Geometry } from "../board/geometry";
import { usePointer } from "../board/pointer";
import { Surface } from "../board/Surface";
import type { Grid } from "../board/types";
import { useLink } from "../shell/link";
import { useEditorHand } from "./hand";
import type { Draft } from "./types";

const HELP = "Board being edited. Type a square or use the arrows. Enter picks it, Delete empties.";

export function EditorBoard({ grid, draft }: { grid: Grid; draft: Draft }) {
  const flipped = useLink().trait<boolean>("flipped");
  const geometry = useMemo(() => new Geometry(grid, flipped), [grid, flipped]);
  const hand = useEditorHand();
  const pointer = usePointer(geometry, hand, () => {});
  const cursor = useCursor(geometry, hand, () => {});

  function onPointerUp(event: PointerEvent): void {
    const dragged = hand.carried && hand.selected;
    const isOff = !geometry.at(geometry.locate(event, event.currentTarget as Element));
    pointer.onPointerUp(event);
    if (dragged && isOff) hand.remove(dragged);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const square = cursor.square ?? hand.selected;
    if (square && (event.key === "Delete" || event.key === "Backspace")) hand.remove(square);
    else cursor.onKeyDown(event);
  }

  const scene = { geometry, position: draft.position, hand };
  return (
    <div class="dl-board" data-unplayable={draft.problem ? true : undefined}>
      <MoreArt.Provider value={draft.art}>
        <Surface
          scene={scene}
          help={HELP}
          cursor={cursor}
          handlers={{ ...pointer, onPointerUp, onKeyDown }}
        />
      </MoreArt.Provider>
    </div>
  );
}
