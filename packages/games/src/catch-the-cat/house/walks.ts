import { bestOf } from "./choose.ts";
import { type Cell, exits } from "./grid.ts";

/** How many different walks of this length start on a cell. */
export function countWalks(cell: Cell, steps: number): number {
  if (steps === 0) return 1;
  let walks = 0;
  for (const next of cell.neighbours) if (next.open) walks += countWalks(next, steps - 1);
  return walks;
}

/** The cat's neighbour with the most three-step walks. */
export function widestExit(cat: Cell): Cell {
  return bestOf(exits(cat), (cell) => countWalks(cell, 3));
}
