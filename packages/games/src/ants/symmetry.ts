import type { Square } from "./grid.ts";
import type { AntsMap } from "./map.ts";

/** Where each square of player 0's surroundings lies for another player. */
export type Symmetry = (square: Square) => Square;

/** The eight ways to mirror and turn an offset. The last four swap the axes. */
const ORIENTATIONS = [false, true].flatMap((swaps) =>
  [1, -1].flatMap((down) => [1, -1].map((across) => ({ swaps, down, across }))),
);

/** One for each player, the identity first. Throws if the map doesn't look the same to all of them. */
export function symmetriesOf(map: AntsMap): Symmetry[] {
  const { grid, hills } = map;
  const home = hills.find(({ owner }) => owner === 0)?.square;
  if (home === undefined) throw new Error("Player 0 has no hill.");

  return Array.from({ length: map.players }, (_, player) => {
    for (const { square: theirs } of hills.filter(({ owner }) => owner === player)) {
      for (const { swaps, down, across } of ORIENTATIONS) {
        if (swaps && grid.rows !== grid.cols) continue;
        const symmetry: Symmetry = (square) => {
          const [rows, cols] = [grid.rowOf(square) - grid.rowOf(home), grid.colOf(square) - grid.colOf(home)];
          return grid.shift(theirs, swaps ? [down * cols, across * rows] : [down * rows, across * cols]);
        };
        if (holds(map, symmetry, player)) return symmetry;
      }
    }
    throw new Error(`The map is not symmetric: player ${player} doesn't see what player 0 sees.`);
  });
}

function holds({ water, hills }: AntsMap, symmetry: Symmetry, player: number): boolean {
  const owners = new Map(hills.map(({ square, owner }) => [square, owner]));
  const keepsHills = hills.every(({ square, owner }) => {
    const other = owners.get(symmetry(square));
    return other !== undefined && (owner === 0) === (other === player);
  });
  return keepsHills && water.every((isWater, square) => water[symmetry(square)] === isWater);
}
