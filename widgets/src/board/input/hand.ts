// Turns squares picked by click, drag or key into commands. It knows no rule: it only matches
// gestures against the moves that the kernel listed, and lets the kernel explain the rest.
import type { Link } from "../../shell/link";
import { Store } from "../../shell/store";
import type { Point } from "../geometry";
import type { ComingRoll, Move, Position, Stack } from "../types";

const standing = ({ pieces, tokens }: Position) => [...pieces, ...tokens];

const stops = (move: Move) => [...move.via, move.target];

export class Hand extends Store {
  selected: string | null = null;
  /** Where the selected piece is while it is dragged, or dropped and awaiting the kernel. */
  carried: Point | null = null;
  /** Moves that one gesture fits equally. */
  choices: Move[] = [];
  /** The stops picked so far, of a move that could go on from the last of them. */
  route: string[] = [];
  private stamp: number;

  constructor(
    protected link: Link,
    private position: Position,
    private moves: Move[],
    private roll: ComingRoll | null,
  ) {
    super();
    this.stamp = link.stamp;
  }

  /** The moves that a click on their target would now make. */
  get offered(): Move[] {
    return this.along(this.route).filter((move) => move.via.length >= this.route.length);
  }

  /** Whether the route so far is a move by itself. */
  get canStop(): boolean {
    return this.ending.length > 0;
  }

  private get ending(): Move[] {
    const exact = this.along(this.route).filter((move) => move.via.length < this.route.length);
    return exact.length ? exact : this.along([]).filter((m) => m.target === this.route.at(-1));
  }

  /** The selected piece's moves that begin with these stops. */
  private along(route: string[]): Move[] {
    return this.moves.filter(
      (move) =>
        move.target &&
        move.origin === this.selected &&
        route.every((square, index) => stops(move)[index] === square),
    );
  }

  movesTo(square: string | null): Move[] {
    return this.offered.filter(
      (move) => move.target === square || move.reach?.some((name) => name === square),
    );
  }

  /** The squares from which a move starts. */
  get origins(): Set<string | null> {
    return new Set(this.moves.map((move) => move.origin));
  }

  holdsPiece(square: string): boolean {
    return standing(this.position).some((piece) => piece.square === square);
  }

  /** The tokens that a drag from a square picks up: the player's own, if they have any there. */
  stackOn(square: string | null, { pieces, tokens, player } = this.position): Stack | undefined {
    if (pieces.some((piece) => piece.square === square)) return undefined;
    const here = tokens.filter((stack) => stack.square === square);
    return here.find(({ owner }) => owner === player) ?? here[0];
  }

  pick(square: string): void {
    const { phase, player } = this.position;
    const pieces = standing(this.position);
    const own = pieces.some((piece) => piece.square === square && piece.owner === player);
    const starts = this.moves.some((move) => move.origin === square);
    const placing = this.moves.some((move) => move.target && !move.origin);
    const aimed = this.moves.filter((move) => move.target === square && !move.origin);
    // A piece that was picked only to be looked at is not aimed at the next one.
    const held = pieces.some((piece) => piece.square === this.selected && piece.owner === player);
    const looking = this.holdsPiece(square) && (!held || !this.moves.length);
    const route = [...this.route, square];
    const goesOn = this.selected && this.along(route).some((m) => m.via.length >= route.length);
    // Before the roll, another's piece may still be picked to ask what it could be.
    const rollsFirst = phase === "roll" && this.roll && (own || !this.link.part("beliefs"));
    if (this.roll?.choosing) this.force(square);
    else if (rollsFirst && !this.selected) this.send("explain", { origin: null, target: square });
    else if (square === this.route.at(-1)) this.offer(this.ending, this.selected, square);
    else if (goesOn) this.hold(this.selected, null, route);
    else if (this.movesTo(square).length && (this.selected || !starts)) this.moveTo(square);
    // Where moves both start on a place and aim at it alone, a second click asks about the latter.
    else if (square === this.selected && aimed.length) this.offer(aimed, square, square);
    else if (square === this.selected) this.hold(null);
    else if (this.route.length && !starts) this.hold(this.selected);
    else if (starts) this.hold(square);
    else if (this.selected && !own && !looking) this.moveTo(square);
    else if (placing) this.offer([], null, square);
    else if (this.holdsPiece(square)) this.hold(square);
  }

  hold(square: string | null, carried: Point | null = null, route: string[] = []): void {
    this.selected = square;
    this.route = route;
    this.carried = carried;
    this.choices = [];
    this.changed();
  }

  /** A drag says which way it means by its trail: the squares that it rested on or crossed. */
  moveTo(square: string, trail: string[] = []): void {
    const fitting = this.movesTo(square);
    const traced = fitting.filter(({ via }) => via.length && via.join() === trail.join());
    this.offer(traced.length ? traced : fitting, this.selected, square);
  }

  /** A piece was dragged off the board, or Delete pressed on it. Only the editor takes it away. */
  remove(_square: string): void {}

  play(move: Move): void {
    this.send("play", { action: move.text });
  }

  private force(target: string): void {
    const result = this.roll?.results.find((result) => result.target === target);
    if (result) this.send("force", { result: result.text });
    else this.send("explain", { origin: null, target });
  }

  private offer(fitting: Move[], origin: string | null, target: string): void {
    const [first, second] = fitting;
    if (!first) this.send("explain", { origin, target });
    // A strike, or a move that ends where it began, is too easy to make by a stray click.
    else if (!second && !first.remote && origin !== target) this.play(first);
    else {
      this.choices = fitting;
      this.changed();
    }
  }

  protected async send(command: string, args: object): Promise<void> {
    this.choices = [];
    this.changed();
    await this.link.send(command, args, this.stamp);
    this.hold(null);
  }
}
