import {
  isOnMap,
  MAX_THRUST,
  type Planet,
  SHIP_RADIUS,
  type Ship,
  WEAPON_REACH,
  type World,
} from "./world.ts";

export type Event =
  | { kind: "attack" | "collision"; ship: Ship; other: Ship }
  | { kind: "ram"; ship: Ship; other: Planet }
  | { kind: "exit"; ship: Ship; other?: undefined };

/** Times are rounded to one part in this, and equal ones form a batch. */
const TICKS = 10_000;

/** Ships further apart than this can't come into range within a turn. */
const HORIZON = WEAPON_REACH + 2 * MAX_THRUST;

/** All that would happen this turn if nobody died, in batches by time. */
export function findEvents(world: World): { time: number; events: Event[] }[] {
  const batches = new Map<number, Event[]>();
  const add = (time: number, event: Event): void => {
    const tick = Math.round(time * TICKS);
    const batch = batches.get(tick);
    if (batch) batch.push(event);
    else batches.set(tick, [event]);
  };

  const { ships, planets } = world;
  for (const [index, ship] of ships.entries()) {
    for (let later = index + 1; later < ships.length; later++) {
      const other = ships[later] as Ship;
      const x = ship.x - other.x;
      const y = ship.y - other.y;
      if (x * x + y * y > HORIZON * HORIZON) continue;
      const vx = ship.vx - other.vx;
      const vy = ship.vy - other.vy;
      const attack = ship.owner === other.owner ? null : timeToReach(x, y, vx, vy, WEAPON_REACH);
      if (attack !== null) add(attack, { kind: "attack", ship, other });
      const collision = timeToReach(x, y, vx, vy, 2 * SHIP_RADIUS);
      if (collision !== null) add(collision, { kind: "collision", ship, other });
    }
    for (const other of planets) {
      const ram = timeToReach(
        ship.x - other.x,
        ship.y - other.y,
        ship.vx,
        ship.vy,
        other.radius + SHIP_RADIUS,
      );
      if (ram !== null) add(ram, { kind: "ram", ship, other });
    }
    if (!isOnMap(world, { x: ship.x + ship.vx, y: ship.y + ship.vy })) {
      add(Math.min(timeToEdge(ship.x, ship.vx, world.width), timeToEdge(ship.y, ship.vy, world.height)), {
        kind: "exit",
        ship,
      });
    }
  }
  return [...batches].sort(([a], [b]) => a - b).map(([tick, events]) => ({ time: tick / TICKS, events }));
}

/** When a point at `(x, y)`, moving by `(vx, vy)` over the turn, first comes within `reach` of the origin. */
export function timeToReach(x: number, y: number, vx: number, vy: number, reach: number): number | null {
  const a = vx * vx + vy * vy;
  const b = 2 * (x * vx + y * vy);
  const c = x * x + y * y - reach * reach;
  if (c <= 0) return 0;
  if (a === 0 || b * b < 4 * a * c) return null;
  const time = (-b - Math.sqrt(b * b - 4 * a * c)) / (2 * a);
  return time >= 0 && time <= 1 ? time : null;
}

function timeToEdge(position: number, velocity: number, length: number): number {
  return velocity === 0 ? Number.POSITIVE_INFINITY : ((velocity > 0 ? length : 0) - position) / velocity;
}
