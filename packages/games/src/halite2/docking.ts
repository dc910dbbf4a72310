import { Volley } from "./damage.ts";
import {
  DOCKED,
  DOCKING,
  DOCKING_REACH,
  DOCKING_TURNS,
  distance,
  type Planet,
  release,
  type Ship,
  UNDOCKING,
  type World,
} from "./world.ts";

export function advanceDocking({ ships }: World): void {
  for (const ship of ships) {
    if ((ship.status !== DOCKING && ship.status !== UNDOCKING) || --ship.progress > 0) continue;
    if (ship.status === DOCKING) ship.status = DOCKED;
    else release(ship);
  }
}

/** One turn's attempts to dock, and the fights between those who reach for one planet together. */
export class Docks {
  readonly #frozen = new Set<Planet>();
  readonly #contenders = new Map<Planet, Ship[]>();

  dock(ship: Ship, planet: Planet): void {
    if (distance(ship, planet) > planet.radius + DOCKING_REACH) return;
    if (this.#frozen.has(planet)) {
      this.#contend(planet, ship);
      return;
    }
    if (planet.owner === null) Object.assign(planet, { owner: ship.owner, stored: 0 });

    if (planet.owner !== ship.owner) this.#challenge(ship, planet);
    else if (planet.ships.length >= planet.spots) this.#contend(planet, ship);
    else {
      Object.assign(ship, { status: DOCKING, planet, progress: DOCKING_TURNS });
      planet.ships.push(ship);
    }
  }

  fight(world: World): void {
    const volley = new Volley(world);
    for (const contenders of this.#contenders.values()) {
      for (const ship of contenders) {
        const enemies = contenders.filter(({ owner }) => owner !== ship.owner);
        if (enemies.length > 0) volley.fire(ship, enemies);
      }
    }
    volley.land();
  }

  /** A planet that was only claimed this turn goes to nobody. */
  #challenge(ship: Ship, planet: Planet): void {
    const claimants = planet.ships;
    if (!claimants.every(({ status, progress }) => status === DOCKING && progress === DOCKING_TURNS)) return;
    this.#frozen.add(planet);
    this.#contend(planet, ...claimants, ship);
    for (const claimant of claimants) release(claimant);
  }

  #contend(planet: Planet, ...ships: Ship[]): void {
    this.#contenders.set(planet, [...(this.#contenders.get(planet) ?? []), ...ships]);
  }
}
