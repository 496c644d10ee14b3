// Where features plug in. Each feature's register.ts fills these.
import type { ComponentType } from "preact";
import type { Link } from "./link";

/** Whole widgets, by the `_view` of their Python class. */
export const views = new Map<string, ComponentType>();

/** Entries kept sorted, so that the order of imports does not matter. */
export class Ordered<T extends { name: string; order: number }> {
  readonly entries: T[] = [];

  add(entry: T): void {
    this.entries.push(entry);
    this.entries.sort((a, b) => a.order - b.order);
  }
}

/** "side" is the first tab. "report" and "news" are below the tabs, and "history" is the foot. */
export type SlotName = "tools" | "stage" | "turn" | "side" | "report" | "news" | "history";

/** Pieces of the Table. A panel with nothing to show renders null. */
export const panels = new Ordered<{
  name: string;
  order: number;
  slot: SlotName;
  Panel: ComponentType;
}>();

/** While its part is there, a mode's components take the place of those slots' panels. */
export const modes = new Ordered<{
  name: string;
  order: number;
  part: string;
  slots: Partial<Record<SlotName, ComponentType>>;
  /** The keys that roll and step do nothing meanwhile. */
  noShortcuts?: boolean;
}>();

export interface Tab {
  name: string;
  order: number;
  offered(link: Link): unknown;
  /** The tab opens by itself whenever this changes to a true value. */
  calls?(link: Link): unknown;
  /** Its button is in the header, where there is room. */
  inHeader?: boolean;
  Sheet: ComponentType;
}

/** The sheets beside the Table's board, of which one is open at a time. */
export const tabs = new Ordered<Tab>();

/** Keys that work anywhere in a widget, by `KeyboardEvent.key`. */
export const shortcuts = new Map<string, (link: Link) => void>();
