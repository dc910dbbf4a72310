// The text that the 2017 engine sends to a bot.
import type { Protocol } from "../types.ts";
import type { Planet, Ship, View } from "./kit/view.ts";
import { STATUSES } from "./view.ts";

const real = (value: number): string => value.toFixed(17);
const AT_REST = `${real(0)} ${real(0)}`;

export const protocol: Protocol<View> = {
  write: (view, { turn }) =>
    (turn === 0 ? `${view.me}\n${view.width} ${view.height} \n` : "") + makeState(view),
  // The referee takes a line of commands as it is, from a function bot too.
  read: (text) => text.replace(/\n$/, ""),
};

function makeState({ players, ships, planets }: View): string {
  const fleets = Array.from({ length: players }, (_, player) => {
    const fleet = ships.filter(({ owner }) => owner === player);
    return ` ${player} ${fleet.length}${fleet.map(makeShip).join("")}`;
  });
  return ` ${players}${fleets.join("")} ${planets.length}${planets.map(makePlanet).join("")}\n`;
}

function makeShip({ id, x, y, health, status, planet, progress }: Ship): string {
  return ` ${id} ${real(x)} ${real(y)} ${health} ${AT_REST} ${STATUSES.indexOf(status)} ${planet ?? 0} ${progress} 0`;
}

function makePlanet({ id, x, y, health, radius, spots, stored, owner, ships }: Planet): string {
  const fixed = `${real(radius)} ${spots} ${stored} ${Math.floor(144 * radius)}`;
  const holders = [owner === null ? 0 : 1, owner ?? 0, ships.length, ...ships];
  return ` ${id} ${real(x)} ${real(y)} ${health} ${fixed} ${holders.join(" ")}`;
}
