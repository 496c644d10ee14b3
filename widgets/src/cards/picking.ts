// Turns picked cards into commands. Like the board's hand it knows no rule: it only matches
// gestures against the moves that the kernel listed.
import type { Game, Move, Moves, Position } from "../board/types";
import { type Link, useLink } from "../shell/link";
import { usePointing } from "../shell/pointing";
import type { Pick, Pile } from "./types";

/** What a gesture on a card does. The editor has its own. */
export interface Picker {
  picked: Pick[];
  can(pick: Pick): boolean;
  /** `careful` is for a finger, which first picks a card up, and plays it with a second tap. */
  press(pick: Pick, careful: boolean): void;
  lift(pick: Pick): void;
  /** Let go over these elements, from the top down. */
  drop(pick: Pick, under: HTMLElement[]): void;
}

export const same = (a: Pick, b: Pick) => a.pile === b.pile && a.name === b.name && a.at === b.at;

export const datum = (under: HTMLElement[], name: string) =>
  under.find(({ dataset }) => dataset[name])?.dataset[name];

/** The cards of a move that are still to be picked, or null if it does not use all of these. */
function lacking(move: Move, picked: Pick[]): [string, string][] | null {
  const left = [...(move.cards ?? [])];
  for (const { pile, name } of picked) {
    const at = left.findIndex(([key, card]) => key === pile && card === name);
    if (at < 0) return null;
    left.splice(at, 1);
  }
  return left;
}

/** The moves that these cards make, with those that need no card in sight if none is picked. */
export function movesWith(link: Link, picked: Pick[]): Move[] {
  const moves = link.part<Moves>("moves")?.list ?? [];
  if (picked.length) return moves.filter((move) => lacking(move, picked)?.length === 0);
  const piles = link.part<Position>("position")?.piles ?? [];
  const inSight = ([key, name]: [string, string]) =>
    piles.some((pile) => pile.key === key && pile.cards.some((card) => card.name === name));
  return moves.filter(({ cards }) => !cards?.every(inSight));
}

const MOST_VERBS = 3;

/** What these moves do with cards, as in "buy or burn". Playing a card goes without saying. */
export function named(moves: Move[]): string {
  const verbs = [...new Set(moves.flatMap(({ verb }) => verb ?? []))].sort();
  return verbs.length > MOST_VERBS || verbs.join() === "play" ? "" : verbs.join(" or ");
}

/** A card that stands for several copies is picked as often as the moves take it. */
export function usePicker(): Picker {
  const link = useLink();
  const pointing = usePointing();
  const { stamp } = link;
  const moves = link.part<Moves>("moves")?.list ?? [];
  const piles = link.part<Position>("position")?.piles ?? [];
  const picked = pointing.now.cards;
  const fitting = (picks: Pick[]) => moves.filter((move) => move.cards && lacking(move, picks));
  const hold = (cards: Pick[]) => pointing.set({ cards });
  const play = (move: Move) => link.send("play", { action: move.text }, stamp);
  const sole = (picks: Pick[]) => {
    const [first, second] = fitting(picks);
    return first && !second && !first.target && !lacking(first, picks)?.length ? first : null;
  };
  const joined = (pick: Pick) => (fitting([...picked, pick]).length ? [...picked, pick] : [pick]);

  /** The rules give their reason, if asked for what the pile's other cards can do. */
  function explain({ pile, name }: Pick): void {
    const other = moves.find(({ cards }) => cards?.length === 1 && cards[0]?.[0] === pile);
    const target = other?.text.replace(` ${other.cards?.[0]?.[1]}`, () => ` ${name}`);
    hold([]);
    if (target && target !== other?.text) link.send("explain", { origin: null, target }, stamp);
  }

  function press(pick: Pick, careful: boolean): void {
    const held = picked.filter((one) => same(one, pick)).length;
    const face = piles.find(({ key }) => key === pick.pile)?.cards[pick.at];
    const again = held < (face?.count ?? 1) && fitting([...picked, pick]).length > 0;
    const picks = held && !again ? picked : joined(pick);
    // Several cards are never sent off by the click that picks the last of them.
    const move = picks.length === 1 && (held || !careful) && sole(picks);
    if (!fitting([pick]).length) explain(pick);
    else if (move) play(move);
    else hold(held && !again ? picked.filter((one) => !same(one, pick)) : picks);
  }

  function drop(pick: Pick, under: HTMLElement[]): void {
    const [square, player] = [datum(under, "square"), datum(under, "player")];
    const open = movesWith(link, picked);
    const aimed = open.filter((m) => (m.target ? m.target === square : m.player === player));
    const move = aimed.length === 1 ? aimed[0] : sole(picked);
    const isOnTable = under.some((each) => each.matches(".dl-stage"));
    if (!isOnTable || datum(under, "pile") === pick.pile) hold([]);
    else if (!fitting([pick]).length) explain(pick);
    else if (move) play(move);
  }

  return {
    picked,
    can: (pick) => fitting([pick]).length > 0,
    press,
    lift: (pick) => picked.some((one) => same(one, pick)) || hold([pick]),
    drop,
  };
}

/** Whose cards are at the bottom: the viewer's, or else those of the person who is to play. */
export function nearPlayer(link: Link): string {
  const players = link.part<Game>("game")?.players ?? [];
  const seating = link.part<{ viewer: string; curtain: unknown }>("seat");
  if (seating && players.includes(seating.viewer)) return seating.viewer;
  const bots = link.part<{ seats: Record<string, string> }>("bots")?.seats ?? {};
  const people = players.filter((player) => !bots[player]);
  const mover = link.part<Position>("position")?.player;
  const plays = seating?.curtain || !link.part<Moves>("moves")?.barred;
  return (plays && people.find((player) => player === mover)) || (people[0] ?? players[0] ?? "");
}

export const isHeld = (pile: Pile, link: Link) => pile.hand && pile.owner === nearPlayer(link);
