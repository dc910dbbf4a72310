import type { Field, Pair } from "../kit/field.ts";
import { bestOf } from "./choose.ts";
import { type Cell, exits, readGrid } from "./grid.ts";
import { countWalks, widestExit } from "./walks.ts";

// The board wraps, so the hexagon round the cat's start meets itself: two cells are all six of its
// corners, and three lines of cells are all six of its sides.
// biome-ignore format: one line reads best
const CORNERS: Pair[] = [[1, 1], [9, 9]];
// biome-ignore format: a side to a line
const SIDES: Pair[] = [
  [1, 0], [0, 0], [0, 10], [10, 10], [10, 9],
  [2, 1], [3, 0], [4, 0], [5, 10], [6, 10], [7, 10], [8, 9],
  [1, 2], [0, 3], [0, 4], [10, 5], [10, 6], [10, 7], [9, 8],
];

export function takeTurn(field: Field): Pair {
  const { cat, cellAt } = readGrid(field);
  const corner = CORNERS.find((cell) => field.isValidPosition(cell));
  if (corner) return corner;

  const gaps = SIDES.map(([i, j]) => cellAt(i, j)).filter((cell) => cell.open && cell !== cat);
  const steps = exits(cat);
  const oneStepAway = gaps.filter((gap) => steps.includes(gap));
  if (oneStepAway.length > 0) return bestOf(oneStepAway, (gap) => countWalks(gap, 3)).at;

  const routesTo = (gap: Cell): number => steps.filter((step) => step.neighbours.includes(gap)).length;
  const twoStepsAway = gaps.filter((gap) => routesTo(gap) > 0);
  if (twoStepsAway.length > 0)
    return bestOf(twoStepsAway, (gap) => 1000 * routesTo(gap) + countWalks(gap, 3)).at;

  return widestExit(cat).at;
}
