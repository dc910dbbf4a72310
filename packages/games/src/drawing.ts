// A drawing is a pure function from a replay to shapes. It runs in the browser and in the terminal, so its
// module must import nothing of Node.
import type { Json, Replay } from "./types.ts";

/** The site picks the shades, for light and for dark. `seat0` to `seat127` tell the seats apart. */
export type Colour =
  "ground" | "tile" | "line" | "ink" | "wall" | "water" | "gold" | "danger" | "fog" | `seat${number}`;

export interface Paint {
  fill?: Colour;
  stroke?: Colour;
  strokeWidth?: number;
  opacity?: number;
  /** Shown under the pointer. */
  title?: string;
  /** Shapes with one key are one thing from frame to frame, and glide from place to place. */
  key?: string;
}

export interface Point {
  x: number;
  y: number;
}

export type Shape = Paint &
  (
    | { kind: "circle"; x: number; y: number; radius: number }
    | { kind: "rect"; x: number; y: number; width: number; height: number }
    /** SVG path data. One path for many cells is much quicker than a shape each. */
    | { kind: "path"; d: string }
    /** Centred on its point. */
    | { kind: "text"; x: number; y: number; size: number; text: string }
  );

export interface Frame {
  shapes: Shape[];
  /** What has just happened, in a sentence. Screen readers get this in place of the shapes. */
  caption: string;
}

export interface Film {
  /** Shapes lie within this, from the top left corner. */
  width: number;
  height: number;
  /** Names for the ways to look at the game, such as through one seat's fog. */
  viewpoints?: string[];
  /** The position after `move` moves, from 0 to `replay.moves.length`. They are asked for in any order. */
  frame(move: number, viewpoint: number): Frame;
  /** The same position for a terminal. */
  text?(move: number): string;
  /** How each seat stands after `move` moves, where more is better. `name` says what is counted. Seats at the end may be left out. */
  standing?: { name: string; at(move: number): number[] };
  /** The middle of a cell as a bot names it in a mark, such as [3, 4]. By default a cell is a point of the drawing. */
  locate?(cell: readonly number[], move: number, viewpoint: number): Point | undefined;
  /** The width of a cell, which sets the size of marks. By default it is a thirtieth of the drawing's. */
  cellSize?: number;
  /** The moves that a person in this seat can click, after the last move so far. */
  choices?(seat: number, viewpoint: number): { shape: Shape; answer: Json; label: string }[];
  /** The cell that an illegal answer was aimed at, after `move` moves. */
  aimOf?(answer: Json, move: number): readonly number[] | undefined;
}

/** What a drawing's module exports as `draw`. `names` are the bots', by seat. Seats of one team have one of the `colours`. */
export type Draw = (replay: Replay, names: readonly string[], colours: readonly Colour[]) => Film;
