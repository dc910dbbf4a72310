import type { Field, Pair } from "../kit/field.ts";

export interface Cell {
  readonly at: Pair;
  /** In the order of `field.STEPS`. */
  readonly neighbours: Cell[];
  /** Whether it holds no bucket. */
  open: boolean;
  /** Steps from where the last search began, or -1 out of its reach. */
  distance: number;
  /** Room for a search's own figure. */
  value: number;
}

/** The board as a graph, which is quicker to search than a `Field`. */
export interface Grid {
  readonly cells: readonly Cell[];
  readonly cat: Cell;
  /** Any integers wrap. */
  cellAt(i: number, j: number): Cell;
}

const cells: Cell[] = [];

/** The cells are the same objects all game long, so a bot can keep them in its plans. */
export function readGrid(field: Field): Grid {
  const { SIZE } = field;
  const wrap = (coordinate: number): number => ((coordinate % SIZE) + SIZE) % SIZE;
  const cellAt = (i: number, j: number): Cell => cells[SIZE * wrap(i) + wrap(j)] as Cell;
  if (cells.length === 0) {
    for (let i = 0; i < SIZE; i++) {
      for (let j = 0; j < SIZE; j++)
        cells.push({ at: [i, j], neighbours: [], open: true, distance: -1, value: 0 });
    }
    for (const { at, neighbours } of cells) {
      for (const [di, dj] of field.STEPS) neighbours.push(cellAt(at[0] + di, at[1] + dj));
    }
  }
  for (const cell of cells) cell.open = field.read(cell.at[0], cell.at[1]) !== field.BUCKET;
  return { cells, cat: cellAt(...field.findCat()), cellAt };
}

export function exits(cell: Cell): Cell[] {
  return cell.neighbours.filter((neighbour) => neighbour.open);
}

export function countExits(cell: Cell): number {
  let count = 0;
  for (const next of cell.neighbours) if (next.open) count++;
  return count;
}

/** The cells within `range` steps of `start`, nearest first and itself included. Sets every `distance`. */
export function reach(start: Cell, range = cells.length): Cell[] {
  for (const cell of cells) cell.distance = -1;
  start.distance = 0;
  const found = [start];
  for (const cell of found) {
    if (cell.distance === range) break;
    for (const next of cell.neighbours) {
      if (!next.open || next.distance >= 0) continue;
      next.distance = cell.distance + 1;
      found.push(next);
    }
  }
  return found;
}

/** Looks at the board as it would be with a bucket on this open cell. */
export function withBucket<Result>(cell: Cell, look: () => Result): Result {
  cell.open = false;
  const result = look();
  cell.open = true;
  return result;
}
