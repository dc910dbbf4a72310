import type { Random } from "../random.ts";
import { Grid, type Square } from "./grid.ts";
import type { AntsMap } from "./map.ts";

/** The water in the noise that the lakes grow from. */
const NOISE = 0.42;
const SMOOTHING_PASSES = 3;
const CLEARING_RADIUS2 = 18;
/** Hills are at least this far apart, squared: well out of each other's view. */
const HILL_DISTANCE2 = 18 ** 2;
/** Squares between a hill and the edge, so that a drawing shows it whole. */
const MARGIN = 2;

/** A map that repeats under one shift, so that every player has the same surroundings. All its land is connected. */
export function generateMap(players: number, random: Random): AntsMap {
  for (;;) {
    const map = attempt(players, random);
    if (map) return map;
  }
}

function attempt(players: number, random: Random): AntsMap | undefined {
  const side = (): number => players * Math.round((Math.sqrt(players) * random.int(28, 38)) / players);
  const sides = [side(), side()];
  const grid = new Grid(Math.min(...sides), Math.max(...sides));
  const step = [grid.rows / players, (grid.cols / players) * random.int(1, players - 1)] as const;
  const imagesOf = (square: Square): Square[] => {
    const images = [square];
    while (images.length < players) images.push(grid.shift(images.at(-1) as Square, step));
    return images;
  };

  // The first band of rows holds one of each square's images.
  const band = grid.size / players;
  const home = random.int(0, band - 1);
  const homes = imagesOf(home);
  const isInside = (index: number, length: number): boolean => index >= MARGIN && index < length - MARGIN;
  if (!homes.every((hill) => isInside(grid.rowOf(hill), grid.rows) && isInside(grid.colOf(hill), grid.cols)))
    return undefined;
  if (grid.disc(HILL_DISTANCE2).some((offset) => homes.indexOf(grid.shift(home, offset)) > 0))
    return undefined;

  let water = new Uint8Array(grid.size);
  for (let square = 0; square < band; square++) {
    if (random.next() < NOISE) for (const image of imagesOf(square)) water[image] = 1;
  }
  const around = grid.disc(2);
  for (let pass = 0; pass < SMOOTHING_PASSES; pass++) {
    const before = water;
    water = before.map((_, square) =>
      Number(2 * around.filter((offset) => before[grid.shift(square, offset)]).length > around.length),
    );
  }
  for (const offset of grid.disc(CLEARING_RADIUS2))
    for (const hill of homes) water[grid.shift(hill, offset)] = 0;

  const land = landAround(grid, water, home);
  if (!homes.every((hill) => land.has(hill))) return undefined;
  const hills = homes.map((square, owner) => ({ square, owner }));
  return {
    grid,
    players,
    water: water.map((_, square) => Number(!land.has(square))),
    hills,
    ants: [],
    food: [],
  };
}

function landAround(grid: Grid, water: Uint8Array, start: Square): Set<Square> {
  const sides = grid.disc(1);
  const land = new Set([start]);
  for (const square of land) {
    for (const next of sides.map((side) => grid.shift(square, side))) if (!water[next]) land.add(next);
  }
  return land;
}
