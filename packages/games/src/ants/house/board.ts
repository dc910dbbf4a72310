import type { Owned, Place, Settings, View } from "../kit/view.ts";

/** `row * cols + col`. */
export type Square = number;

export const FAR = 30_000;

/** The map as far as a bot knows it. What it hasn't seen counts as land. */
export class Board {
  readonly rows: number;
  readonly cols: number;
  readonly water: Uint8Array;
  /** Each square's neighbours, to the north, east, south and west. */
  readonly sides: Square[][];

  constructor({ rows, cols }: Settings) {
    this.rows = rows;
    this.cols = cols;
    this.water = new Uint8Array(rows * cols);
    this.sides = Array.from(this.water, (_, square) => [
      this.shift(square, -1, 0),
      this.shift(square, 0, 1),
      this.shift(square, 1, 0),
      this.shift(square, 0, -1),
    ]);
  }

  learn(view: View): void {
    for (const square of this.squares(view.water)) this.water[square] = 1;
  }

  squares(places: readonly (Place | Owned)[]): Square[] {
    return places.map(([row, col]) => row * this.cols + col);
  }

  mine(pieces: readonly Owned[]): Square[] {
    return this.squares(pieces.filter(([, , owner]) => owner === 0));
  }

  theirs(pieces: readonly Owned[]): Square[] {
    return this.squares(pieces.filter(([, , owner]) => owner !== 0));
  }

  shift(square: Square, down: number, across: number): Square {
    const { rows, cols } = this;
    const row = (Math.floor(square / cols) + (down % rows) + rows) % rows;
    return row * cols + ((square + (across % cols) + cols) % cols);
  }

  /** The steps by land from each square to the nearest goal, or `FAR`. */
  distancesTo(goals: readonly Square[]): Int16Array {
    const distances = new Int16Array(this.water.length).fill(FAR);
    const queue = [...goals];
    for (const goal of goals) distances[goal] = 0;
    for (const square of queue) {
      for (const next of this.sides[square] as Square[]) {
        if (this.water[next] || distances[next] !== FAR) continue;
        distances[next] = (distances[square] as number) + 1;
        queue.push(next);
      }
    }
    return distances;
  }
}
