import type { Order, Planet, Ship, View } from "../kit/view.ts";
import { hideout, isLost } from "./hiding.ts";
import { assign, missionsOf } from "./missions.ts";
import { Pilot } from "./pilot.ts";
import { canDock, cheapest, distance, isFlying, MAX_THRUST, shortOf } from "./space.ts";

/** An enemy this near can fly up and fire within a turn. */
const STRIKE = MAX_THRUST + 6;
/** Ships this near count as in the same fight. */
const FIGHT = STRIKE + 3;

export function takeTurn(view: View): Order[] {
  const fleet = view.ships.filter(({ owner }) => owner === view.me);
  const flyers = fleet.filter(isFlying);
  const enemies = view.ships.filter(({ owner }) => owner !== view.me);
  const raiders = enemies.filter(isFlying);
  const pilot = new Pilot(view, [...fleet, ...enemies.filter((enemy) => !isFlying(enemy))]);

  const pursue = (ship: Ship, target: Planet | Ship): Order[] => {
    const near = raiders.filter((raider) => distance(ship, raider) < FIGHT);
    const nearest = cheapest(near, (raider) => distance(ship, raider));
    if (nearest) {
      const friends = flyers.filter((friend) => distance(friend, nearest) < FIGHT).length;
      const isGuard = fleet.some((friend) => !isFlying(friend) && distance(friend, nearest) < STRIKE);
      const flees = friends <= near.length && !isGuard;
      if (flees) return pilot.steer(ship, shortOf(nearest, ship, distance(ship, nearest) + MAX_THRUST));
      return pilot.steer(ship, shortOf(nearest, ship, 4));
    }
    if (!("spots" in target)) return pilot.steer(ship, shortOf(target, ship, 4));
    if (canDock(ship, target)) return [["d", ship.id, target.id]];
    return pilot.steer(ship, shortOf(target, ship, target.radius + 2));
  };

  // The oldest ship that is free to go, so that the same one keeps the job. The rest fight on.
  const hider = isLost(view) ? (flyers[0] ?? fleet[0]) : undefined;
  const orders: Order[] = [];
  if (hider && isFlying(hider)) orders.push(...pilot.steer(hider, hideout(view, hider, raiders)));
  else if (hider) orders.push(["u", hider.id]);

  const fighters = flyers.filter((ship) => ship !== hider);
  for (const [ship, target] of assign(fighters, missionsOf(view))) orders.push(...pursue(ship, target));
  return orders;
}
