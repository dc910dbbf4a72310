import type { Api, Direction } from "../kit/api.ts";

export type Tile = [x: number, y: number];

/** Clockwise. */
export const DIRECTIONS: Direction[] = ["North", "East", "South", "West"];
const STEPS: Record<Direction, Tile> = { North: [0, 1], East: [1, 0], South: [0, -1], West: [-1, 0] };

export const turn = (direction: Direction, quarters: number): Direction =>
  DIRECTIONS[(DIRECTIONS.indexOf(direction) + quarters) % 4] as Direction;
export const beside = ([x, y]: Tile, way: Direction): Tile => [x + STEPS[way][0], y + STEPS[way][1]];
export const distance = (a: Tile, b: Tile): number => Math.abs(a[0] - b[0]) + Math.abs(a[1] - b[1]);

/** Over a bush this makes a maze as large as the field, and over the treasure it reuses that maze. */
export function useSubstance(api: Api): boolean {
  const amount = api.get_world_size() * 2 ** (api.num_unlocked(api.Unlocks.Mazes) - 1);
  return api.use_item(api.Items.Weird_Substance, amount);
}

export function growMaze(api: Api): boolean {
  return api.plant(api.Entities.Bush) && useSubstance(api);
}

/** Grows mazes and reuses each to its end. `makeWalker` gets each new one, and must return a way to any tile. */
export function farmMazes(api: Api, makeWalker: () => (from: Tile, to: Tile) => void): void {
  while (growMaze(api)) {
    const walk = makeWalker();
    do walk([api.get_pos_x(), api.get_pos_y()], api.measure() as Tile);
    while (useSubstance(api));
    api.harvest();
  }
}
