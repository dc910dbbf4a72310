import type { Planet, Ship, View } from "../kit/view.ts";
import { altitude, cheapest, distance, isFlying } from "./space.ts";

export interface Mission {
  /** A planet to settle, or a ship to attack. */
  target: Planet | Ship;
  /** How many more ships it needs. */
  places: number;
  /** Added to the distance. */
  handicap: number;
}

/** A flying enemy this near a planet of ours threatens it. */
const THREAT = 25;
/** With four players, how much a planet gains for each unit from the middle, where everyone meets. */
const OUTER_BONUS = 0.35;

export function missionsOf({ me, players, width, height, ships, planets }: View): Mission[] {
  const middle = { x: width / 2, y: height / 2 };
  const ours = planets.filter(({ owner }) => owner === me);
  const settling = planets
    .filter(({ owner }) => (owner ?? me) === me)
    .map((planet): Mission => {
      const exposure = players > 2 ? OUTER_BONUS * (width / 4 - distance(planet, middle)) : 0;
      const places = planet.spots - planet.ships.length;
      return { target: planet, places, handicap: exposure - planet.radius - 2 * planet.spots };
    });
  const fighting = ships
    .filter(({ owner }) => owner !== me)
    .map((enemy): Mission => {
      if (!isFlying(enemy)) return { target: enemy, places: 3, handicap: 10 };
      const isThreat = ours.some((planet) => altitude(enemy, planet) < THREAT);
      return { target: enemy, places: 2, handicap: isThreat ? -20 : 40 };
    });
  return [...settling, ...fighting];
}

/** Each ship's target. Those with the cheapest missions choose first, and any left over join a fight. */
export function assign(fleet: readonly Ship[], missions: readonly Mission[]): Map<Ship, Planet | Ship> {
  const costOf = (ship: Ship, { target, places, handicap }: Mission): number => {
    const crowding = places > 0 ? 0 : "spots" in target ? Number.POSITIVE_INFINITY : 60;
    return distance(ship, target) + handicap + crowding;
  };
  const queue = fleet
    .map((ship) => ({ ship, cost: Math.min(...missions.map((mission) => costOf(ship, mission))) }))
    .sort((a, b) => a.cost - b.cost);
  const targets = new Map<Ship, Planet | Ship>();
  for (const { ship } of queue) {
    const mission = cheapest(missions, (each) => costOf(ship, each));
    if (!mission) continue;
    mission.places--;
    targets.set(ship, mission.target);
  }
  return targets;
}
