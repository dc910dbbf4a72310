import type { Random } from "../random.ts";
import type { Setup } from "./fight.ts";
import { allCells, CELLS, cellAt, makeTerrain, type Terrain, X_STEP, xOf, Y_STEP, yOf } from "./grid.ts";
import { findPath } from "./path.ts";

export function generateSetup(rounds: number, random: Random): Setup {
  for (;;) {
    const terrain = scatterObstacles(random);
    const [left, right] = [pickStart(terrain, 0, random), pickStart(terrain, 13, random)];
    if (!findPath(terrain, [], left, right)) continue;
    const obstacles = allCells().filter((cell) => terrain[cell]);
    return { obstacles, starts: [left, right], first: random.int(0, 1), rounds };
  }
}

function scatterObstacles(random: Random): Terrain {
  const terrain = makeTerrain([]);
  const isFree = (cell: number | null): cell is number => cell !== null && !terrain[cell];
  for (let count = random.int(30, 80); count > 0; count--) {
    const cell = random.int(0, CELLS - 1);
    if (terrain[cell]) continue;
    const [x, y] = [xOf(cell), yOf(cell)];
    const square = [cell, cellAt(x + 1, y), cellAt(x, y + 1), cellAt(x + 1, y + 1)];
    for (const each of random.next() < 0.5 && square.every(isFree) ? square : [cell]) terrain[each] = 1;
  }
  return terrain;
}

/** A free cell in five columns of the drawn grid. */
function pickStart(terrain: Terrain, firstColumn: number, random: Random): number {
  for (;;) {
    const cell = (X_STEP + Y_STEP) * random.int(0, 17) + firstColumn + random.int(0, 4);
    if (!terrain[cell]) return cell;
  }
}
