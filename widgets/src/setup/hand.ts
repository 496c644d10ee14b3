import { Hand } from "../board/input/hand";
import type { Position } from "../board/types";
import type { Link } from "../shell/link";
import type { Setup } from "./types";

const inHand = new WeakMap<Link, string>();

/** The kind that a click on an empty square places: the one chosen, or the next that is left. */
export function chosenKind(link: Link, setup: Setup): string | undefined {
  const left = setup.tray.filter(({ left }) => left > 0).map(({ kind }) => kind);
  return left.find((kind) => kind === inHand.get(link)) ?? left[0];
}

export function chooseKind(link: Link, kind: string): void {
  inHand.set(link, kind);
}

/** Arranges a set-up, which is played only once it is ready. */
export class SetupHand extends Hand {
  constructor(
    link: Link,
    position: Position,
    private setup: Setup,
  ) {
    super(link, position, [], null);
  }

  override pick(square: string): void {
    if (square === this.selected) this.hold(null);
    else if (this.selected) this.moveTo(square);
    else if (this.holdsPiece(square)) this.hold(square);
    else this.send("place", { kind: chosenKind(this.link, this.setup) ?? null, target: square });
  }

  override moveTo(square: string): void {
    this.send("shift", { origin: this.selected, target: square });
  }
}
