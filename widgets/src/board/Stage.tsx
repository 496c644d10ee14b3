import { ClockFace } from "../clock/Clock";
import { Person } from "../files/Notes";
import { Curtain } from "../seats/Curtain";
import { useLink } from "../shell/link";
import { useArt } from "./art";
import { Board } from "./Board";
import { Change, DiceTray } from "./DiceTray";
import type { Counter, Game, Position } from "./types";
import "./Stage.css";

function Counters({ counters }: { counters: Counter[] }) {
  return (
    <div class="dl-counters">
      {counters.map((counter) => (
        <span key={counter.label} class="dl-counter" data-counter={counter.label}>
          <span class="dl-soft">{counter.label}</span>{" "}
          <b>
            {counter.value}
            <Change counter={counter} />
          </b>
        </span>
      ))}
    </div>
  );
}

function Player({ name, position }: { name: string; position: Position }) {
  const bot = useLink().part<{ seats: Record<string, string> }>("bots")?.seats[name];
  const emblem = useArt()(`player ${name}`);
  const active = position.phase !== "over" && position.player === name;
  return (
    <div class="dl-player" data-player={name} data-active={active || undefined}>
      <span class="dl-player-name">
        {emblem && <img src={emblem} alt="" />}
        <b>{name}</b>
        <Person player={name} />
        {bot && <span class="dl-soft">{bot} bot</span>}
        <span class="dl-player-turn">to play</span>
      </span>
      <Counters counters={position.counters.filter(({ player }) => player === name)} />
      <ClockFace player={name} />
    </div>
  );
}

/** The board between its players, or their counters alone in a game with no board. */
export function Stage() {
  const link = useLink();
  const game = link.part<Game>("game");
  const position = link.part<Position>("position");
  if (!game || !position) return null;
  const { board, players } = game;
  const seat = (name: string) => <Player key={name} name={name} position={position} />;
  const shared = position.counters.filter(({ player }) => player === null);
  const sides = [players.slice(1), players.slice(0, 1)];
  const [far, near] = link.trait<boolean>("flipped") ? sides.reverse() : sides;
  return board ? (
    <div class="dl-stage" style={{ "--dl-aspect": board.width / board.height }}>
      {far?.map(seat)}
      {/* Keyed, or the pieces of one seat would fade out in the next one's page. */}
      <Board
        key={link.part<{ viewer: string }>("seat")?.viewer}
        board={board}
        position={position}
      />
      {near?.map(seat)}
      {shared.length > 0 && <Counters counters={shared} />}
      <Curtain />
    </div>
  ) : (
    <div class="dl-stage dl-boardless">
      {players.map(seat)}
      {shared.length > 0 && <Counters counters={shared} />}
      <DiceTray />
      <Curtain />
    </div>
  );
}
