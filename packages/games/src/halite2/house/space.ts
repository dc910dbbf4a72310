import type { Planet, Ship } from "../kit/view.ts";

export interface Point {
  x: number;
  y: number;
}

export const MAX_THRUST = 7;
const DOCKING_REACH = 4.5;

export const distance = (a: Point, b: Point): number => Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2);

export const altitude = (point: Point, planet: Planet): number => distance(point, planet) - planet.radius;

export const canDock = (ship: Ship, planet: Planet): boolean => altitude(ship, planet) <= DOCKING_REACH;

export const isFlying = ({ status }: Ship): boolean => status === "undocked";

/** The item that costs least. One that costs infinitely much is never chosen. */
export function cheapest<Item>(items: readonly Item[], costOf: (item: Item) => number): Item | undefined {
  let best: Item | undefined;
  let least = Number.POSITIVE_INFINITY;
  for (const item of items) {
    const cost = costOf(item);
    if (cost < least) [best, least] = [item, cost];
  }
  return best;
}

/** The point at `gap` from `target`, on the side of `from`. */
export function shortOf(target: Point, from: Point, gap: number): Point {
  const share = gap / (distance(from, target) || 1);
  return { x: target.x + (from.x - target.x) * share, y: target.y + (from.y - target.y) * share };
}

/** How near the origin a point at `(x, y)` comes, as it moves by `(vx, vy)` over one turn. */
export function closestApproach(x: number, y: number, vx: number, vy: number): number {
  const time = Math.min(1, Math.max(0, -(x * vx + y * vy) / (vx * vx + vy * vy || 1)));
  return Math.sqrt((x + vx * time) ** 2 + (y + vy * time) ** 2);
}
