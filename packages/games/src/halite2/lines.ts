// The text that the 2017 engine sends to a bot.
import type { Planet, Ship, World } from "./world.ts";

const real = (value: number): string => value.toFixed(17);
const AT_REST = `${real(0)} ${real(0)}`;

export function makeSetup(world: World, player: number): string {
  return `${player}\n${world.width} ${world.height} \n${makeState(world)}`;
}

export function makeState({ players, ships, planets }: World): string {
  const fleets = players.map((_, player) => {
    const fleet = ships.filter(({ owner }) => owner === player);
    return ` ${player} ${fleet.length}${fleet.map(makeShip).join("")}`;
  });
  return ` ${players.length}${fleets.join("")} ${planets.length}${planets.map(makePlanet).join("")}\n`;
}

function makeShip({ id, x, y, health, status, planet, progress }: Ship): string {
  return ` ${id} ${real(x)} ${real(y)} ${health} ${AT_REST} ${status} ${planet?.id ?? 0} ${progress} 0`;
}

function makePlanet({ id, x, y, health, radius, spots, stored, owner, ships }: Planet): string {
  const fixed = `${real(radius)} ${spots} ${stored} ${Math.floor(144 * radius)}`;
  const holders = [owner === null ? 0 : 1, owner ?? 0, ships.length, ...ships.map((ship) => ship.id)];
  return ` ${id} ${real(x)} ${real(y)} ${health} ${fixed} ${holders.join(" ")}`;
}
