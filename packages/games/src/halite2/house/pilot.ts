import type { Order, Ship, View } from "../kit/view.ts";
import { altitude, closestApproach, distance, MAX_THRUST, type Point } from "./space.ts";

/** Ships have a radius of 0.5. These leave a little over. */
const [PLANET_CLEARANCE, SHIP_CLEARANCE] = [0.6, 1.1];
/** Degrees off the straight course, the smallest first. */
const SWERVES = Array.from({ length: 31 }, (_, index) => 8 * Math.ceil(index / 2) * (index % 2 ? 1 : -1));
const AT_REST: Point = { x: 0, y: 0 };

/**
 * Steers ships for one turn, clear of planets, of the edge and of the `obstacles`. An obstacle counts as at rest
 * until it is steered, and every later course allows for its own, so no two of them meet.
 */
export class Pilot {
  readonly #view: View;
  readonly #obstacles: readonly Ship[];
  readonly #velocities = new Map<Ship, Point>();

  constructor(view: View, obstacles: readonly Ship[]) {
    this.#view = view;
    this.#obstacles = obstacles;
  }

  /** No order, if the ship is there already or is boxed in. */
  steer(ship: Ship, goal: Point): Order[] {
    const isClear = this.#lookAround(ship);
    const straight = Math.round((Math.atan2(goal.y - ship.y, goal.x - ship.x) * 180) / Math.PI);
    for (let thrust = Math.min(MAX_THRUST, Math.round(distance(ship, goal))); thrust > 0; thrust -= 3) {
      for (const swerve of SWERVES) {
        const radians = ((straight + swerve) * Math.PI) / 180;
        const velocity = { x: thrust * Math.cos(radians), y: thrust * Math.sin(radians) };
        if (!isClear(velocity)) continue;
        this.#velocities.set(ship, velocity);
        return [["t", ship.id, thrust, straight + swerve]];
      }
    }
    return [];
  }

  #lookAround(ship: Ship): (velocity: Point) => boolean {
    const { width, height, planets } = this.#view;
    const hazards = [
      ...planets
        .filter((planet) => altitude(ship, planet) < MAX_THRUST + PLANET_CLEARANCE)
        .map((planet) => ({ at: planet, drift: AT_REST, room: planet.radius + PLANET_CLEARANCE })),
      ...this.#obstacles
        .filter((other) => other !== ship && distance(ship, other) < 2 * MAX_THRUST + SHIP_CLEARANCE)
        .map((other) => ({ at: other, drift: this.#velocities.get(other) ?? AT_REST, room: SHIP_CLEARANCE })),
    ];
    return ({ x, y }) =>
      Math.min(ship.x + x, ship.y + y, width - ship.x - x, height - ship.y - y) > 0.1 &&
      hazards.every(
        ({ at, drift, room }) =>
          closestApproach(ship.x - at.x, ship.y - at.y, x - drift.x, y - drift.y) > room,
      );
  }
}
