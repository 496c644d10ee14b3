import { useMemo } from "preact/hooks";
import { useLink } from "../shell/link";
import type { BoardJson, Shade } from "./types";

/** The side of the box that a piece fills, in SVG units. The art is drawn at this size. */
export const SIDE = 100;

export interface Point {
  x: number;
  y: number;
}

export interface Place {
  name: string;
  centre: Point;
  /** The corners of its outline. */
  corners: Point[];
  shade: Shade;
  tint: string;
  /** What its colour, label and arrows tell. */
  about: string;
}

export const distance = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);

/** A board's width over its height, with its key. With no board it is 1. */
export const aspectOf = (board?: BoardJson | null) =>
  board ? board.width / (board.height + board.key[0]) : 1;

/** Points as SVG writes them. */
export const written = (points: Point[]) => points.map(({ x, y }) => `${x} ${y}`).join(" ");

/** Each side of a polygon, as its two ends. */
export function sides(corners: Point[]): [Point, Point][] {
  return corners.map((corner, index) => [corners.at(index - 1) ?? corner, corner]);
}

/** A point is inside if a ray from it to the right crosses an odd number of sides. */
function contains(corners: Point[], { x, y }: Point): boolean {
  const crossed = sides(corners).filter(
    ([a, b]) => a.y > y !== b.y > y && x < a.x + ((y - a.y) * (b.x - a.x)) / (b.y - a.y),
  );
  return crossed.length % 2 === 1;
}

/** Where a board's places fall on screen, seen from one side. */
export class Geometry {
  readonly places = new Map<string, Place>();
  /** The places that are level with each other, from the top left. */
  readonly rows: Place[][];
  /** About how many pieces would fit along the board's longer side. */
  readonly span: number;
  /** Room for the coordinates, about the same on screen whatever the size of the board. */
  readonly margin: number;

  constructor(
    readonly board: BoardJson,
    readonly flipped: boolean,
  ) {
    this.span = Math.max(board.width, board.height) / SIDE;
    this.margin = board.x_labels.length ? Math.max(this.span, 4) * 4.6 : 0;
    for (const [name, x, y, outline, shade, tint, about] of board.places) {
      const corners = board.outlines[outline]?.map(([dx, dy]) => this.seen(x + dx, y + dy)) ?? [];
      this.places.set(name, { name, centre: this.seen(x, y), corners, shade, tint, about });
    }
    const places = [...this.places.values()].sort((a, b) => a.centre.x - b.centre.x);
    const levels = [...new Set(places.map(({ centre }) => centre.y))].sort((a, b) => a - b);
    this.rows = levels.map((y) => places.filter(({ centre }) => centre.y === y));
  }

  /** Where a point of the board is from this side. */
  seen(x: number, y: number): Point {
    return this.flipped ? { x: this.board.width - x, y: this.board.height - y } : { x, y };
  }

  get box(): Point & { width: number; height: number } {
    const { margin, board } = this;
    const height = board.height + margin + board.key[0];
    return { x: -margin, y: 0, width: board.width + margin, height };
  }

  centre(square: string): Point {
    return this.places.get(square)?.centre ?? { x: 0, y: 0 };
  }

  corners(square: string): Point[] {
    return this.places.get(square)?.corners ?? [];
  }

  /** The `points` of a polygon that covers a place. */
  outline(square: string): string {
    return written(this.corners(square));
  }

  /** A transform, for SVG or with a unit for CSS, to the top left of a place's piece. */
  place(square: string, unit = ""): string {
    const { x, y } = this.centre(square);
    return `translate(${x - SIDE / 2}${unit}, ${y - SIDE / 2}${unit})`;
  }

  at(point: Point): string | null {
    return [...this.places.values()].find(({ corners }) => contains(corners, point))?.name ?? null;
  }

  /** The nearest place in a direction. One straight ahead comes before one to the side. */
  next(square: string, [right, down]: [number, number]): string | undefined {
    const from = this.centre(square);
    const ahead = [...this.places.values()].flatMap(({ name, centre }) => {
      const [x, y] = [centre.x - from.x, centre.y - from.y];
      const [along, aside] = [x * right + y * down, Math.abs(x * down - y * right)];
      return along >= 1 ? { name, cost: along + 2 * aside } : [];
    });
    return ahead.sort((a, b) => a.cost - b.cost)[0]?.name;
  }

  /** The point under a pointer, in an event of the element that the board fills. */
  locate(event: MouseEvent): Point {
    const bounds = (event.currentTarget as Element).getBoundingClientRect();
    const scale = this.box.width / bounds.width;
    return {
      x: (event.clientX - bounds.left) * scale - this.margin,
      y: (event.clientY - bounds.top) * scale,
    };
  }

  /** A place's centre, in percent of the board's box. */
  percent(square: string): Point {
    const { x, y } = this.centre(square);
    return { x: (100 * (x + this.margin)) / this.box.width, y: (100 * y) / this.box.height };
  }

  /** CSS for a pop-up that keeps `gap` units above or below a place, and inside the board. */
  beside(square: string, gap: number): Record<string, string> {
    const { x, y } = this.percent(square);
    const clear = (100 * gap) / this.board.height;
    const [edge, offset] = y < 50 ? ["top", y] : ["bottom", 100 - y];
    return { left: `${x}%`, translate: `${-x}%`, [edge]: `${offset + clear}%` };
  }
}

/** A board's geometry, from the side that the widget is flipped to. */
export function useGeometry(board: BoardJson): Geometry {
  const flipped = useLink().trait<boolean>("flipped") && board.turns;
  return useMemo(() => new Geometry(board, flipped), [board, flipped]);
}
