import type { Field, Pair } from "../kit/field.ts";
import { readGrid } from "./grid.ts";
import { widestExit } from "./walks.ts";
import { halvingWall, nextBrick, type Wall } from "./walls.ts";

let wall: Wall | undefined;

export function takeTurn(field: Field): Pair {
  const grid = readGrid(field);
  let brick = wall && nextBrick(grid, wall);
  if (!brick) {
    wall = halvingWall(grid, 0, field.SIZE);
    brick = wall && nextBrick(grid, wall);
  }
  return (brick ?? widestExit(grid.cat)).at;
}
