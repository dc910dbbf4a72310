import type { Entity } from "./kit/api.ts";
import { contains, isSame, type Maze, type Tile } from "./maze.ts";
import { Entities } from "./names.ts";
import type { Options } from "./options.ts";

/** The world between two calls. */
export interface Farm {
  readonly size: number;
  readonly drone: Tile;
  readonly bushes: readonly Tile[];
  /** While there is one, the drone is in it. */
  readonly maze: Maze | null;
  readonly substance: number;
  readonly gold: number;
}

export const emptyField = (size: number) => ({ size, drone: [0, 0] as Tile, bushes: [], maze: null });

export function startingFarm({ size, substance }: Options): Farm {
  return { ...emptyField(size), substance, gold: 0 };
}

export function entityAt({ maze, bushes }: Farm, tile: Tile): Entity | null {
  if (maze && contains(maze, tile)) return isSame(tile, maze.treasure) ? Entities.Treasure : Entities.Hedge;
  return bushes.some((bush) => isSame(bush, tile)) ? Entities.Bush : null;
}
