// What designlab/ui/features/play/{board,turn}.py send.
import type { Pile } from "../cards/types";

export type Shade = "plain" | "light" | "dark";

type Pair = [x: number, y: number];
export type Shape = [path: string, fill: string, stroke: string, width: number, opacity: number];
export type Caption = [
  text: string,
  at: Pair,
  size: number,
  shift: Pair,
  colour: string,
  hasRim: boolean,
];

/** The empty board, as designlab/display/board_json.py describes it. */
export interface BoardJson {
  width: number;
  height: number;
  /** Polygons, each measured from the centre of a place. */
  outlines: Pair[][];
  places: [
    name: string,
    x: number,
    y: number,
    outline: number,
    shade: Shade,
    tint: string,
    about: string,
  ][];
  ground: Shape[];
  arrows: Shape[];
  captions: Caption[];
  /** Captions that go over the pieces. */
  tags: Caption[];
  key: [height: number, shapes: Shape[], captions: Caption[]];
  /** How far a mark in the corner of a piece's box must move in to lie within a place. */
  inset: number;
  /** Whether it can be seen from the far side. */
  turns: boolean;
  x_labels: [text: string, x: number][];
  y_labels: [text: string, y: number][];
  background: [uri: string, x: number, y: number, width: number, height: number] | null;
}

export interface Game {
  name: string;
  /** The options that differ from their defaults, in words. */
  changes: string[];
  players: string[];
  colours: Record<string, string>;
  /** The team of each player who has one. */
  teams: Record<string, string>;
  board: BoardJson | null;
  /** Whether it has any chance, whether that includes dice, and whether it has cards. */
  dice: boolean;
  rolls: boolean;
  cards: boolean;
}

export interface Piece {
  square: string;
  owner: string | null;
  label: string;
  art: string;
}

/** One side's tokens of one variable on one place. */
export interface Stack {
  square: string;
  owner: string;
  name: string;
  count: number;
  label: string;
  art: string;
  /** The drawing of one of them. */
  single: string;
  /** The corner and the side of its drawing, within the box that a piece would fill. */
  x: number;
  y: number;
  size: number;
  numeral: [text: string, x: number, y: number, size: number, ink: string] | null;
}

export interface Mark {
  square: string;
  mark: string;
  label: string;
  /** A number or word to print in place of a picture. */
  text: string;
  style: "badge" | "piece" | "square" | "zone";
  art: string;
}

export interface Counter {
  label: string;
  player: string | null;
  value: string;
}

export interface Roll {
  faces: string[];
  text: string;
  squares: string[];
}

export interface Position {
  status: string;
  player: string | null;
  phase: "roll" | "move" | "over";
  pieces: Piece[];
  tokens: Stack[];
  marks: Mark[];
  counters: Counter[];
  piles: Pile[];
  /** The squares that the latest move went through. */
  path: string[];
  /** The ways that tokens went in the latest step. */
  trips: { name: string; owner: string; path: string[] }[];
  /** Whether the latest step struck from afar, along `path`. */
  shot: boolean;
  /** The latest roll, while it still explains the position. */
  roll: Roll | null;
  /** Where the latest step destroyed something, other than by stepping on it. */
  blasts: string[];
  /** The players who are out of the game. */
  out: string[];
  /** The latest step, in words. */
  said: string;
}

export interface Move {
  text: string;
  origin: string | null;
  target: string | null;
  via: string[];
  /** The squares on which a click means its target. */
  reach?: string[];
  /** The cards that it takes, each with its pile, and the player that they are aimed at. */
  cards?: [pile: string, name: string][];
  player?: string | null;
  /** What it does with them, such as "buy". */
  verb?: string;
  /** The number that ends its text, such as how many tokens go. */
  amount?: number;
  /** Whether the piece acts on the target without going there. */
  remote: boolean;
  /** What to call it, where its text does not say. */
  words?: string;
  /** The piece that it makes, if any. */
  art: string | null;
}

export interface ComingRoll {
  verb: "Roll" | "Draw" | "Deal";
  /** How many faces to ask for, when real dice are rolled. */
  dice: number;
  /** Whether it has been made before, and so would come out the same. */
  repeats: boolean;
  /** Whether the user has asked to choose it, so that a click on a square forces it. */
  choosing: boolean;
  /** What can be forced. */
  results: { text: string; name: string; target: string | null }[];
}

export interface Moves {
  /** What the player can do besides rolling. */
  list: Move[];
  roll: ComingRoll | null;
  barred: boolean;
}
