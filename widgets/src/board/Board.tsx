import { useMemo } from "preact/hooks";
import { SquareTip } from "../odds/SquareTip";
import { useLink } from "../shell/link";
import { usePointing } from "../shell/pointing";
import { Chooser } from "./Chooser";
import { useCursor } from "./cursor";
import { Geometry } from "./geometry";
import { usePointer } from "./pointer";
import { Surface } from "./Surface";
import type { Grid, Position } from "./types";
import { useHand } from "./useHand";
import "./Board.css";

const HELP = "Board. Type a square or use the arrows, starting with up or down. Enter picks it.";

/** The board that is played on. */
export function Board({ grid, position }: { grid: Grid; position: Position }) {
  const link = useLink();
  const pointing = usePointing();
  const flipped = link.trait<boolean>("flipped");
  const geometry = useMemo(() => new Geometry(grid, flipped), [grid, flipped]);
  const hand = useHand(position);

  function point(square: string | null): void {
    if (square !== pointing.now.square) pointing.set({ square });
    if (!hand.choices.length) pointing.atMove(link, hand.movesTo(square)[0] ?? null);
  }

  const pointer = usePointer(geometry, hand, point);
  const cursor = useCursor(geometry, hand, point);
  const scene = { geometry, position, hand };
  return (
    <div class="dl-board" data-phase={position.phase} data-flipped={String(flipped)}>
      <Surface scene={scene} help={HELP} cursor={cursor} handlers={pointer} />
      <SquareTip {...scene} />
      {hand.choices.length > 0 && <Chooser geometry={geometry} hand={hand} />}
    </div>
  );
}
