import { useRef, useState } from "preact/hooks";
import { isNotebookKey } from "../../shell/keys";
import type { Geometry } from "../geometry";
import type { Hand } from "./hand";

const ARROWS: Record<string, [number, number]> = {
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
};

/** A name as it is spelt out: with no accents or spaces, and in small letters. */
const asTyped = (name: string) =>
  name
    .normalize("NFD")
    .replace(/[\p{M}\s]/gu, "")
    .toLowerCase();

/**
 * The keyboard's square. Up, Down, Enter or a square's name bring it out. Until then Left and
 * Right are left to the timeline, as someone who plays by mouse expects.
 */
export function useCursor(geometry: Geometry, hand: Hand, point: (at: string | null) => void) {
  const [square, show] = useState<string | null>(null);
  // Keys can come faster than redraws, so they work on this and not on `square`.
  const now = useRef({ square: null as string | null, out: false, typed: "" }).current;
  const names = [...geometry.places.keys()];

  function go(to: string | null | undefined): void {
    const known = now.square && geometry.places.has(now.square) ? now.square : null;
    now.square = to ?? known ?? names[0] ?? null;
    now.out = true;
    show(now.square);
    point(now.square);
  }

  function hide(): void {
    if (now.out) point(null);
    now.out = false;
    show(null);
  }

  function spell(key: string): boolean {
    const starting = (text: string) => names.find((name) => asTyped(name).startsWith(text));
    const typed = [now.typed + key, key].map(asTyped).find((text) => text && starting(text));
    now.typed = typed ?? "";
    if (!typed) return false;
    const sameRank = typed + (now.square?.replace(/^\D+/, "") ?? "");
    const named = (text: string) => names.find((name) => asTyped(name) === text);
    go(named(typed) ?? named(sameRank) ?? starting(typed));
    return true;
  }

  function use(key: string): boolean {
    const arrow = ARROWS[key];
    const current = now.out ? now.square : null;
    // A capital is left to the shortcuts, unless a name starts with it.
    const spells = key === key.toLowerCase() || names.some((name) => name.startsWith(key));
    if (key.length === 1 && key !== " ") return spells && spell(key);
    now.typed = "";
    if (arrow && current) go(geometry.next(current, arrow));
    else if (arrow?.[1]) go(null);
    else if (key === "Enter" || key === " ") {
      if (current) hand.pick(current);
      go(current);
    } else if (key === "Escape") {
      if (hand.selected) hand.hold(null);
      else hide();
    } else return false;
    return true;
  }

  function onKeyDown(event: KeyboardEvent): void {
    const chosen = square ?? hand.selected;
    if (chosen && (event.key === "Delete" || event.key === "Backspace")) hand.remove(chosen);
    if (isNotebookKey(event) || (event.repeat && !ARROWS[event.key])) return;
    if (use(event.key)) event.preventDefault();
  }

  return { square, hide, onKeyDown };
}
