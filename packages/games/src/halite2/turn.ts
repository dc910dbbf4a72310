import { resolveBatch } from "./combat.ts";
import type { Command } from "./commands.ts";
import { hurt } from "./damage.ts";
import { advanceDocking, Docks } from "./docking.ts";
import { findEvents } from "./events.ts";
import { headingOf } from "./headings.ts";
import { produce } from "./production.ts";
import {
  clearDead,
  DOCKED,
  DOCKING_TURNS,
  type Player,
  type Ship,
  UNDOCKED,
  UNDOCKING,
  type World,
} from "./world.ts";

export type Reply = readonly Command[] | "ejected";

/** `replies` are by player. */
export function playTurn(world: World, replies: readonly Reply[]): void {
  world.turn++;
  world.time = 0;
  for (const ship of world.ships) if (replies[ship.owner] === "ejected") hurt(world, ship, ship.health);
  clearDead(world);
  advanceDocking(world);

  const docks = new Docks();
  const ships = new Map(world.ships.map((ship) => [ship.id, ship]));
  for (const [player, reply] of replies.entries()) {
    for (const command of reply === "ejected" ? [] : reply.toSorted((a, b) => a.ship - b.ship)) {
      const ship = ships.get(command.ship);
      if (ship?.owner === player) obey(world, docks, ship, command);
    }
  }
  docks.fight(world);
  clearDead(world);

  for (const { time, events } of findEvents(world)) {
    world.time = time;
    resolveBatch(world, events);
  }
  clearDead(world);
  for (const ship of world.ships) {
    ship.x += ship.vx;
    ship.y += ship.vy;
    [ship.vx, ship.vy, ship.hasFired] = [0, 0, false];
  }
  produce(world);
  eliminate(world);
}

function obey(world: World, docks: Docks, ship: Ship, command: Command): void {
  if (command.kind === "undock") {
    if (ship.status === DOCKED) Object.assign(ship, { status: UNDOCKING, progress: DOCKING_TURNS });
  } else if (ship.status === UNDOCKED && command.kind === "thrust") {
    const { x, y } = headingOf(command.angle);
    ship.vx = command.thrust * x;
    ship.vy = command.thrust * y;
  } else if (ship.status === UNDOCKED && command.kind === "dock") {
    const planet = world.planets.find(({ id }) => id === command.planet);
    if (planet) docks.dock(ship, planet);
  }
}

function eliminate({ players, planets, ships, turn }: World): void {
  // With no planet left everyone holds them all, and the original gives it to the last player.
  const conqueror = players.findLastIndex((_, player) =>
    planets.every(
      (planet) => planet.owner === player && planet.ships.some(({ status }) => status === DOCKED),
    ),
  );
  for (const [index, player] of players.entries()) {
    if ((conqueror >= 0 && conqueror !== index) || !ships.some(({ owner }) => owner === index))
      player.outAt ??= turn;
  }
}

export function isOver({ turn, lastTurn, players }: World): boolean {
  return turn >= lastTurn || players.filter(({ outAt }) => outAt === null).length <= 1;
}

/** The better player first. At 0, lots decide. */
export function compareStandings(a: Player, b: Player): number {
  const lasted = ({ outAt }: Player): number => outAt ?? Number.MAX_SAFE_INTEGER;
  return lasted(b) - lasted(a) || b.produced - a.produced || b.damage - a.damage;
}
