import { hurt, Volley } from "./damage.ts";
import type { Event } from "./events.ts";
import { playerOf, type Ship, UNDOCKED, WEAPON_DAMAGE, type World } from "./world.ts";

/** Resolves events that happen at one time: crashes first, and then the shots of those who are left. */
export function resolveBatch(world: World, batch: readonly Event[]): void {
  const events = batch.filter(({ ship, other }) => ship.health > 0 && other?.health !== 0);
  const targets = new Map<Ship, Ship[]>();
  const offer = (ship: Ship, target: Ship): unknown =>
    targets.get(ship)?.push(target) ?? targets.set(ship, [target]);
  for (const event of events) {
    if (event.kind !== "attack") crash(world, event);
    else {
      offer(event.ship, event.other);
      offer(event.other, event.ship);
    }
  }

  const volley = new Volley(world);
  for (const [ship, enemies] of targets) {
    if (ship.health === 0 || ship.status !== UNDOCKED || ship.hasFired) continue;
    volley.fire(ship, enemies);
    playerOf(world, ship.owner).damage += WEAPON_DAMAGE;
  }
  volley.land();
}

function crash(world: World, { kind, ship, other }: Event): void {
  const { health } = ship;
  const isHostile = other !== undefined && other.owner !== null && other.owner !== ship.owner;
  if (isHostile)
    playerOf(world, ship.owner).damage += kind === "ram" ? Math.min(health, other.health) : other.health;
  if (isHostile && kind === "collision") playerOf(world, other.owner as number).damage += health;
  hurt(world, ship, health);
  if (other) hurt(world, other, kind === "ram" ? health : other.health);
}
