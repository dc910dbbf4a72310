import type { Random } from "../random.ts";
import type { Direction } from "./kit/api.ts";

export type Tile = readonly [x: number, y: number];

export const STEPS: Record<Direction, Tile> = { North: [0, 1], East: [1, 0], South: [0, -1], West: [-1, 0] };

export interface Maze {
  /** The lower left tile. */
  readonly corner: Tile;
  readonly side: number;
  /** The inner boundaries that have no wall. */
  readonly gaps: ReadonlySet<number>;
  readonly treasure: Tile;
  readonly reuses: number;
}

type Area = Pick<Maze, "corner" | "side">;

export const isSame = (a: Tile, b: Tile): boolean => a[0] === b[0] && a[1] === b[1];
export const stepFrom = ([x, y]: Tile, [dx, dy]: Tile): Tile => [x + dx, y + dy];

/** A number for the boundary between two neighbours, from its middle. */
export const boundaryOf = (a: Tile, b: Tile): number => 256 * (a[0] + b[0]) + a[1] + b[1];

export function contains({ corner: [left, bottom], side }: Area, [x, y]: Tile): boolean {
  return x >= left && x < left + side && y >= bottom && y < bottom + side;
}

export function tilesOf({ corner, side }: Area): Tile[] {
  return Array.from({ length: side * side }, (_, index) =>
    stepFrom(corner, [index % side, Math.floor(index / side)]),
  );
}

export function isOpen(maze: Maze, from: Tile, step: Tile): boolean {
  return maze.gaps.has(boundaryOf(from, stepFrom(from, step)));
}

/** A maze without loops, round the drone as far as the field allows. */
export function carveMaze(side: number, drone: Tile, fieldSize: number, random: Random): Maze {
  const start = (at: number): number => Math.max(0, Math.min(fieldSize - side, at - Math.floor(side / 2)));
  const area: Area = { corner: [start(drone[0]), start(drone[1])], side };
  const [gaps, seen] = [new Set<number>(), new Set([String(drone)])];
  const path = [drone];
  for (let here = path.at(-1); here; here = path.at(-1)) {
    const around = Object.values(STEPS).map((step) => stepFrom(here, step));
    const fresh = around.filter((tile) => contains(area, tile) && !seen.has(String(tile)));
    if (fresh.length === 0) path.pop();
    else {
      const next = random.pick(fresh);
      gaps.add(boundaryOf(here, next));
      seen.add(String(next));
      path.push(next);
    }
  }
  return { ...area, gaps, treasure: hideTreasure(area, drone, random), reuses: 0 };
}

/** Moves the treasure, and opens one boundary, which may be open already. */
export function reuseMaze(maze: Maze, random: Random): Maze {
  const boundaries = tilesOf(maze).flatMap((tile) =>
    [stepFrom(tile, STEPS.North), stepFrom(tile, STEPS.East)]
      .filter((next) => contains(maze, next))
      .map((next) => boundaryOf(tile, next)),
  );
  const treasure = hideTreasure(maze, maze.treasure, random);
  const gaps = boundaries.length > 0 ? new Set(maze.gaps).add(random.pick(boundaries)) : maze.gaps;
  return { ...maze, gaps, treasure, reuses: maze.reuses + 1 };
}

function hideTreasure(area: Area, drone: Tile, random: Random): Tile {
  return area.side === 1 ? drone : random.pick(tilesOf(area).filter((tile) => !isSame(tile, drone)));
}
