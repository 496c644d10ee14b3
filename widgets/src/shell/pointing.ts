// What the user is pointing at. Widgets on one Match share it, so that a lone OddsPanel lights
// the squares of a lone Board.
import type { Move } from "../board/types";
import type { Face, Pick, Pile } from "../cards/types";
import type { Odds } from "../odds/types";
import { type Link, useLink } from "./link";
import { Store, useStore } from "./store";

interface Pointed {
  /** The squares of the odds row pointed at. */
  lit: string[];
  square: string | null;
  move: Move | null;
  /** The odds after `move`, once the kernel has answered. */
  preview: Odds | null;
  /** The cards picked for a move, and the card or pile that is shown at length. */
  cards: Pick[];
  tip: { link: Link; anchor: HTMLElement; pile: Pile; card?: Face } | null;
}

const NOTHING: Pointed = { lit: [], square: null, move: null, preview: null, cards: [], tip: null };
const SETTLE_MS = 40;

export class Pointing extends Store {
  now = NOTHING;
  private timer: number | undefined;

  set(change: Partial<Pointed>): void {
    this.now = { ...this.now, ...change };
    this.changed();
  }

  /** Forgets whatever belonged to the position just left. */
  reset(): void {
    this.set({ ...NOTHING, square: this.now.square });
  }

  /** Points at a move, and asks for the odds after it if the pointer rests there. */
  atMove(link: Link, move: Move | null): void {
    if (move === this.now.move) return;
    clearTimeout(this.timer);
    this.set(move ? { move } : { move, preview: null });
    if (!move) return;
    const stamp = link.stamp;
    this.timer = setTimeout(async () => {
      const preview = await link.send<Odds>("preview", { action: move.text }, stamp);
      if (this.now.move === move) this.set({ preview });
    }, SETTLE_MS);
  }
}

const byMatch = new Map<string, Pointing>();

export function usePointing(): Pointing {
  const group = useLink().trait<string>("_group");
  const pointing = byMatch.get(group) ?? new Pointing();
  byMatch.set(group, pointing);
  return useStore(pointing);
}
