import type { ComponentType } from "preact";
import { Person } from "../files/Notes";
import { useLink } from "../shell/link";
import { Ordered } from "../shell/registry";
import { useArt } from "./art";
import { Change } from "./DiceTray";
import type { Counter, Game, Position } from "./types";
import "./Players.css";

/** What a player's panel holds after their name and counters. The board shrinks to make room. */
export const holdings = new Ordered<{
  name: string;
  order: number;
  Holding: ComponentType<{ player: string }>;
}>();

function CounterFace({ counter }: { counter: Counter }) {
  const { label, value } = counter;
  if (value === "True" || value === "False") {
    return (
      <span class="dl-flag" data-counter={label} data-on={value === "True" || undefined}>
        {label}
      </span>
    );
  }
  return (
    <span class="dl-counter" data-counter={label}>
      <span class="dl-soft">{label}</span>{" "}
      <b data-word={Number.isNaN(Number(value)) || undefined}>
        {value === "None" ? "–" : value}
        <Change counter={counter} />
      </b>
    </span>
  );
}

/** One player's counters, or those that belong to nobody. */
export function Counters({ position, owner }: { position: Position; owner: string | null }) {
  const counters = position.counters.filter(({ player }) => player === owner);
  if (!counters.length) return null;
  return (
    <div class="dl-counters">
      {counters.map((counter) => (
        <CounterFace key={counter.label} counter={counter} />
      ))}
    </div>
  );
}

export function Player({ name, position }: { name: string; position: Position }) {
  const link = useLink();
  const game = link.part<Game>("game");
  const bot = link.part<{ seats: Record<string, string> }>("bots")?.seats[name];
  const emblem = useArt()(`player ${name}`);
  const active = position.phase !== "over" && position.player === name;
  const out = position.out.includes(name);
  const about = [game?.teams[name], bot && `${bot} bot`].filter(Boolean).join(" · ");
  return (
    <div
      class="dl-player"
      data-player={name}
      data-active={active || undefined}
      data-out={out || undefined}
      style={{ "--dl-colour": game?.colours[name] }}
    >
      <span class="dl-player-name">
        {emblem ? <img src={emblem} alt="" /> : <span class="dl-swatch" />}
        <b title={name}>{name}</b>
        <Person player={name} />
        {about && <span class="dl-soft dl-about">{about}</span>}
        <span class="dl-player-turn">{out ? "out" : "to play"}</span>
      </span>
      <Counters position={position} owner={name} />
      {holdings.entries.map(({ name: key, Holding }) => (
        <Holding key={key} player={name} />
      ))}
    </div>
  );
}

/** Some players' panels: three abreast at most, and four as two by two. */
export function Players({ names, position }: { names: string[]; position: Position }) {
  const columns = names.length === 4 ? 2 : Math.min(names.length, 3);
  return (
    <div class="dl-players" style={{ "--dl-columns": columns }}>
      {names.map((name) => (
        <Player key={name} name={name} position={position} />
      ))}
    </div>
  );
}
