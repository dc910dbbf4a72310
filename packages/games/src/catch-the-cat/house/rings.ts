import { type Cell, reach } from "./grid.ts";

/** Beyond this many steps, the wrap-around brings the cat back. */
export const RINGS = 5;

/**
 * Values the cat's cell from the outermost ring inward. A cell is worth its ways on to the next ring.
 * The second best counts in full, and the best only by `hope`, because the catcher is likely to block it.
 */
export function ringValue(cat: Cell, hope: number): number {
  for (const cell of reach(cat).reverse()) {
    cell.value = 1;
    if (cell.distance >= RINGS) continue;
    let best = 0;
    let second = 0;
    let all = 0;
    for (const next of cell.neighbours) {
      if (next.distance !== cell.distance + 1) continue;
      second = Math.max(second, Math.min(best, next.value));
      best = Math.max(best, next.value);
      all += next.value;
    }
    cell.value += hope * best + second + (all - best - second) / 2;
  }
  return cat.value;
}
