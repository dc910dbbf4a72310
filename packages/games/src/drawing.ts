// A drawing is a pure function from a replay to shapes. It runs in the browser and in the terminal, so its
// module must import nothing of Node.
import type { Replay } from "./types.ts";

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
}

/** What a drawing's module exports as `draw`. `names` are the bots', by seat. */
export type Draw = (replay: Replay, names: readonly string[]) => Film;
