import { SquareTip } from "../odds/SquareTip";
import { useLink } from "../shell/link";
import { usePointing } from "../shell/pointing";
import { useGeometry } from "./geometry";
import { Chooser } from "./input/Chooser";
import { Surface } from "./input/Surface";
import { useHand } from "./input/useHand";
import { StopHere } from "./layers/Route";
import type { BoardJson, Position } from "./types";
import "./Board.css";

const HELP = "Board. Type a square or use the arrows, starting with up or down. Enter picks it.";

/** The board that is played on. */
export function Board({ board, position }: { board: BoardJson; position: Position }) {
  const link = useLink();
  const pointing = usePointing();
  const geometry = useGeometry(board);
  const hand = useHand(position);

  function point(square: string | null): void {
    if (square !== pointing.now.square) pointing.set({ square });
    if (!hand.choices.length) pointing.atMove(link, hand.movesTo(square)[0] ?? null);
  }

  const scene = { geometry, position, hand };
  const data = { "data-phase": position.phase, "data-flipped": String(geometry.flipped) };
  return (
    <Surface scene={scene} help={HELP} onPoint={point} {...data}>
      <SquareTip {...scene} />
      <StopHere {...scene} />
      {hand.choices.length > 0 && <Chooser geometry={geometry} hand={hand} />}
    </Surface>
  );
}
