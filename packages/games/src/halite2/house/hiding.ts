import type { Ship, View } from "../kit/view.ts";
import { cheapest, distance, type Point } from "./space.ts";

/** The leader has this many times our ships, and enough for that to be no accident of the opening. */
const [HOPELESS_RATIO, LEADING_FLEET] = [3, 20];
const DANGER = 25;

/** Whether only second place is left to play for. Among the losers, the last to die ranks highest. */
export function isLost({ me, players, ships }: View): boolean {
  const fleets = Array.from({ length: players }, (_, id) => ships.filter(({ owner }) => owner === id).length);
  const leader = Math.max(...fleets);
  return (
    fleets.filter(Boolean).length > 2 && leader >= Math.max(LEADING_FLEET, HOPELESS_RATIO * (fleets[me] ?? 0))
  );
}

/** The nearest corner that has no enemy in it or on the way to it. */
export function hideout({ width, height }: View, ship: Ship, enemies: readonly Ship[]): Point {
  const corners = [1, width - 1].flatMap((x) => [1, height - 1].map((y) => ({ x, y })));
  const isInTheWay = (enemy: Ship, corner: Point): boolean =>
    distance(ship, enemy) + distance(enemy, corner) < distance(ship, corner) + DANGER;
  const costOf = (corner: Point): number =>
    distance(ship, corner) + width * enemies.filter((enemy) => isInTheWay(enemy, corner)).length;
  return cheapest(corners, costOf) as Point;
}
