import type { Field, Pair } from "../kit/field.ts";
import { readGrid } from "./grid.ts";
import { widestExit } from "./walks.ts";
import { halvingWall, nextBrick, type Wall } from "./walls.ts";

let wall: Wall | undefined;

/** The first wall on each axis cuts its wrap-around, and every later one halves the cat's box. */
export function takeTurn(field: Field): Pair {
  const grid = readGrid(field);
  let brick = wall && nextBrick(grid, wall);
  if (!brick) {
    const [next, same] = wall?.axis === 0 ? ([1, 0] as const) : ([0, 1] as const);
    wall = halvingWall(grid, next, field.SIZE) ?? halvingWall(grid, same, field.SIZE);
    brick = wall && nextBrick(grid, wall);
  }
  return (brick ?? widestExit(grid.cat)).at;
}
