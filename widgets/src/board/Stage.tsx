import type { ComponentChildren } from "preact";
import { CardStrip, CardTable } from "../cards/CardTable";
import { Tip } from "../cards/Tip";
import { Curtain } from "../seats/Curtain";
import { useLink } from "../shell/link";
import { Board } from "./Board";
import { DiceTray } from "./DiceTray";
import { useGeometry } from "./geometry";
import { Counters, Player, Players } from "./Players";
import type { BoardJson, Game, Position } from "./types";
import "./Stage.css";

/** With more counters than this, large figures would not fit. */
const MOST_LARGE_COUNTERS = 6;

/** Makes a board as large as fits in what is left of the stage, whatever its shape. */
export function Fitted({ board, children }: { board: BoardJson; children: ComponentChildren }) {
  const { width, height } = useGeometry(board).box;
  return (
    <div class="dl-fitted" style={{ "--dl-aspect": width / height }}>
      {children}
    </div>
  );
}

/** The board with its players, or their panels alone in a game with no board. */
export function Stage() {
  const link = useLink();
  const game = link.part<Game>("game");
  const position = link.part<Position>("position");
  if (!game || !position) return null;
  const { board, players } = game;
  const seat = (name: string) => <Player key={name} name={name} position={position} />;
  const shared = <Counters position={position} owner={null} />;
  const panels = <Players names={players} position={position} />;
  if (!board && game.cards) return <CardTable game={game} position={position} />;
  if (!board) {
    const crowded = position.counters.length > MOST_LARGE_COUNTERS;
    return (
      <div class="dl-stage dl-boardless" data-crowded={crowded || undefined}>
        {panels}
        {shared}
        <DiceTray />
        <Curtain />
      </div>
    );
  }
  const [near, far] = link.trait<boolean>("flipped") ? [...players].reverse() : players;
  const facing = players.length === 2 && near !== undefined && far !== undefined;
  return (
    <div class="dl-stage">
      {facing && seat(far)}
      <Fitted board={board}>
        {/* Keyed, or the pieces of one seat would fade out in the next one's page. */}
        <Board
          key={link.part<{ viewer: string }>("seat")?.viewer}
          board={board}
          position={position}
        />
      </Fitted>
      {facing ? seat(near) : panels}
      {shared}
      {game.cards && <CardStrip />}
      {game.cards && <Tip />}
      <Curtain />
    </div>
  );
}
