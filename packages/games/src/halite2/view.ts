import type { View } from "./kit/view.ts";
import type { World } from "./world.ts";

/** By the protocol's number. */
export const STATUSES = ["undocked", "docking", "docked", "undocking"] as const;

/** What every player is shown before the next turn. There is no fog, so the seats share one copy. */
export function sharedView(world: World): Omit<View, "me"> {
  return {
    players: world.players.length,
    width: world.width,
    height: world.height,
    turn: world.turn + 1,
    lastTurn: world.lastTurn,
    ships: world.ships.map(({ id, owner, x, y, health, status, planet, progress }) => {
      return { id, owner, x, y, health, status: STATUSES[status], planet: planet?.id ?? null, progress };
    }),
    planets: world.planets.map(({ id, x, y, radius, health, spots, stored, owner, ships }) => {
      return { id, x, y, radius, health, spots, stored, owner, ships: ships.map((ship) => ship.id) };
    }),
  };
}
