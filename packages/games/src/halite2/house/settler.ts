import type { Order, View } from "../kit/view.ts";
import { Pilot } from "./pilot.ts";
import { altitude, canDock, cheapest, distance, isFlying, shortOf } from "./space.ts";

export function takeTurn(view: View): Order[] {
  const { me, ships, planets } = view;
  const fleet = ships.filter(({ owner }) => owner === me);
  const enemies = ships.filter(({ owner }) => owner !== me);
  const open = planets.filter((planet) => (planet.owner ?? me) === me && planet.ships.length < planet.spots);
  const pilot = new Pilot(view, fleet);

  return fleet.filter(isFlying).flatMap((ship): Order[] => {
    const planet = cheapest(open, (each) => altitude(ship, each));
    if (planet && canDock(ship, planet)) return [["d", ship.id, planet.id]];
    if (planet) return pilot.steer(ship, shortOf(planet, ship, planet.radius + 2));
    const enemy = cheapest(enemies, (each) => distance(ship, each));
    return enemy ? pilot.steer(ship, shortOf(enemy, ship, 3)) : [];
  });
}
