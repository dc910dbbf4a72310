import {
  distance,
  type Planet,
  release,
  SHIP_RADIUS,
  type Ship,
  WEAPON_DAMAGE,
  type World,
} from "./world.ts";

export function hurt(world: World, target: Ship | Planet, damage: number): void {
  if (target.health === 0) return;
  target.health = Math.max(0, target.health - damage);
  if (target.health > 0) return;
  world.witness?.destroyed(target);
  if ("radius" in target) explode(world, target);
  else release(target);
}

/** The damage falls with the gap between surfaces, and may set off other planets. */
function explode(world: World, planet: Planet): void {
  for (const ship of planet.ships) release(ship);
  const reach = Math.max(planet.radius, 4);
  for (const target of [...world.ships, ...world.planets]) {
    const gap = distance(planet, target) - planet.radius - ("radius" in target ? target.radius : SHIP_RADIUS);
    if (gap <= reach)
      hurt(world, target, gap < 0 ? target.health : Math.floor(127.5 + 1147.5 * (1 - gap / reach)));
  }
}

/** Shots that land together. Each target's shares are summed before they are rounded down. */
export class Volley {
  readonly #shares = new Map<Ship, number>();
  readonly #world: World;

  constructor(world: World) {
    this.#world = world;
  }

  fire(ship: Ship, targets: readonly Ship[]): void {
    ship.hasFired = true;
    for (const target of targets) {
      this.#world.witness?.fired(ship, target);
      this.#shares.set(target, (this.#shares.get(target) ?? 0) + WEAPON_DAMAGE / targets.length);
    }
  }

  land(): void {
    for (const [target, damage] of this.#shares) hurt(this.#world, target, Math.floor(damage));
  }
}
