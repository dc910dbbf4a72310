import { type Terrain, X_STEP, xOf, Y_STEP, yOf } from "./grid.ts";

/**
 * Walks the cells through whose inside the segment passes. An obstacle blocks it anywhere, and a cell of
 * `screens` only between the ends.
 */
export function hasSight(terrain: Terrain, from: number, to: number, screens: readonly number[]): boolean {
  const dx = xOf(to) - xOf(from);
  const dy = yOf(to) - yOf(from);
  const width = Math.abs(dx);
  const height = Math.abs(dy);
  // Negative when the segment leaves a cell by an x side, positive by a y side, and 0 by a corner.
  let lean = height - width;
  for (let cell = from; !terrain[cell]; ) {
    if (cell === to) return true;
    if (cell !== from && screens.includes(cell)) return false;
    const side = lean;
    if (side <= 0) {
      cell += Math.sign(dx) * X_STEP;
      lean += 2 * height;
    }
    if (side >= 0) {
      cell += Math.sign(dy) * Y_STEP;
      lean -= 2 * width;
    }
  }
  return false;
}
