import { useMemo } from "preact/hooks";
import { Diagram } from "../board/Diagram";
import { Geometry, SIDE } from "../board/geometry";
import type { Game, Position } from "../board/types";
import { useLink } from "../shell/link";
import { useFocus } from "./focus";
import type { Beliefs } from "./types";

/** The board of a lone BeliefPanel, on which each hidden piece is a button. */
export function Picture() {
  const link = useLink();
  const focus = useFocus();
  const game = link.part<Game>("game");
  const position = link.part<Position>("position");
  const board = game?.board;
  const isSecond = link.part<{ viewer: string }>("seat")?.viewer === game?.players[1];
  const flipped = isSecond && !!board?.turns;
  const geometry = useMemo(() => board && new Geometry(board, flipped), [board, flipped]);
  if (!geometry || !position) return null;
  const { box } = geometry;
  const size = { width: `${(100 * SIDE) / box.width}%`, height: `${(100 * SIDE) / box.height}%` };
  return (
    <div class="dl-belief-picture">
      <Diagram geometry={geometry} position={position} also={["belief heat", "belief bars"]} />
      {Object.keys(link.part<Beliefs>("beliefs")?.pieces ?? {}).map((square) => {
        const { x, y } = geometry.percent(square);
        return (
          <button
            key={square}
            type="button"
            data-square={square}
            aria-label={`Hidden piece on ${square}`}
            aria-pressed={square === focus.square}
            style={{ left: `${x}%`, top: `${y}%`, ...size }}
            onClick={() => focus.set({ square: square === focus.square ? null : square })}
          />
        );
      })}
    </div>
  );
}
