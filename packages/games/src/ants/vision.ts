import { type Grid, type Offset, type Square, wrap } from "./grid.ts";

/** The squares that some ants see. It keeps a bit for each, so that a row of a view takes a write or two. */
export class Vision {
  readonly #grid: Grid;
  /** The view of one ant, row by row. */
  readonly #spans: { down: number; left: number; width: number }[] = [];
  readonly #now: Int32Array;
  readonly #ever: Int32Array;

  /** `view` is in reading order, as `Grid.disc` gives it. */
  constructor(grid: Grid, view: readonly Offset[]) {
    this.#grid = grid;
    this.#now = new Int32Array(Math.ceil(grid.size / 32));
    this.#ever = this.#now.slice();
    for (const [down, left] of view) {
      const last = this.#spans.at(-1);
      if (last?.down === down) last.width++;
      else this.#spans.push({ down, left, width: 1 });
    }
  }

  sees(square: Square): boolean {
    return (((this.#now[square >> 5] as number) >>> (square & 31)) & 1) === 1;
  }

  /** Replaces what is seen, and returns the squares that are seen for the first time. */
  lookFrom(ants: readonly Square[]): Square[] {
    const grid = this.#grid;
    this.#now.fill(0);
    for (const ant of ants) {
      const row = grid.rowOf(ant);
      const col = grid.colOf(ant);
      for (const { down, left, width } of this.#spans) {
        const rowStart = wrap(row + down, grid.rows) * grid.cols;
        const first = wrap(col + left, grid.cols);
        const beforeEdge = Math.min(width, grid.cols - first);
        this.#light(rowStart + first, beforeEdge);
        this.#light(rowStart, width - beforeEdge);
      }
    }
    return this.#discover();
  }

  #light(first: Square, count: number): void {
    const end = first + count;
    for (let square = first; square < end; square = (square | 31) + 1) {
      const mask = (-1 >>> Math.max(0, 32 - (end - square))) << (square & 31);
      (this.#now[square >> 5] as number) |= mask;
    }
  }

  #discover(): Square[] {
    const found: Square[] = [];
    for (let word = 0; word < this.#now.length; word++) {
      let fresh = (this.#now[word] as number) & ~(this.#ever[word] as number);
      (this.#ever[word] as number) |= fresh;
      for (let square = 32 * word; fresh !== 0; fresh >>>= 1, square++) if (fresh & 1) found.push(square);
    }
    return found;
  }
}
