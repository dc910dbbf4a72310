import { bestOf } from "./choose.ts";
import { type Cell, type Grid, reach } from "./grid.ts";

export type Axis = 0 | 1;

/** A straight line of cells: all those with this coordinate on this axis. */
export interface Wall {
  axis: Axis;
  coordinate: number;
}

/** The wall's gap that is nearest to the cat, or nothing once the cat can reach none. */
export function nextBrick({ cat }: Grid, { axis, coordinate }: Wall): Cell | undefined {
  const gaps = reach(cat).filter((cell) => cell !== cat && cell.at[axis] === coordinate);
  return gaps.length === 0 ? undefined : bestOf(gaps, (cell) => -cell.distance);
}

/**
 * The wall through the middle of the cat's area on one axis, or nothing when the area is at most two wide.
 * Where the area wraps all the way round, the wall goes on the far side from the cat.
 */
export function halvingWall({ cat }: Grid, axis: Axis, size: number): Wall | undefined {
  const spanned = new Set(reach(cat).map((cell) => cell.at[axis]));
  if (spanned.size <= 2) return undefined;
  const first = [...spanned].find((coordinate) => !spanned.has((coordinate + size - 1) % size));
  return { axis, coordinate: ((first ?? cat.at[axis]) + Math.floor(spanned.size / 2)) % size };
}
