// How each thing on the map looks. `unit` is a ship's radius as drawn: at its true 0.5, a ship would be a speck.
import type { Colour, Shape } from "../drawing.ts";
import type { Planet, Ship } from "./kit/view.ts";
import type { Scene } from "./scenes.ts";
import { distance, PLANET_HEALTH_PER_RADIUS, type Point, SHIP_HEALTH } from "./world.ts";

/** A dart's corners, in units ahead of the ship and to its side. */
// biome-ignore format: one outline
const DART = [[1.7, 0], [-1.1, 1.1], [-0.5, 0], [-1.1, -1.1]] as const;

export const colourOf = (owner: number | null): Colour => (owner === null ? "wall" : `seat${owner}`);

const lineOf = (...points: Point[]): string =>
  `M${points.map(({ x, y }) => `${x.toFixed(1)} ${y.toFixed(1)}`).join("L")}`;

/** A player's wakes, moorings and shots, as a path each. */
export function drawLines({ ships, planets, origins, shots }: Scene, player: number, unit: number): Shape[] {
  const linesTo = (endOf: (ship: Ship) => Point | undefined): string[] =>
    ships.flatMap((ship) => {
      const end = ship.owner === player && endOf(ship);
      return end ? [lineOf(ship, end)] : [];
    });
  const wakes = linesTo((ship) => origins.get(ship.id));
  const moorings = linesTo((ship) => planets.find(({ id }) => id === ship.planet));
  const fire = shots.filter(({ owner }) => owner === player).map(({ from, to }) => lineOf(from, to));
  const pathOf = (lines: string[], stroke: Colour, width: number, opacity: number): Shape[] =>
    lines.length === 0
      ? []
      : [{ kind: "path", d: lines.join(""), stroke, strokeWidth: width * unit, opacity }];
  return [
    ...pathOf(wakes, colourOf(player), 0.5, 0.25),
    ...pathOf(moorings, colourOf(player), 0.4, 0.7),
    ...pathOf(fire, "danger", 0.25, 1),
  ];
}

/** The core shrinks with the planet's health. */
export function drawPlanet(planet: Planet, labels: readonly string[], unit: number): Shape[] {
  const { id, x, y, radius, health, owner, ships, spots } = planet;
  const title = `Planet ${id}: ${owner === null ? "unowned" : labels[owner]}, health ${health}`;
  const colour = colourOf(owner);
  const core = radius * Math.sqrt(health / (PLANET_HEALTH_PER_RADIUS * radius));
  const size = Math.min(3.2 * unit, radius);
  return [
    { kind: "circle", x, y, radius, fill: "ground", stroke: colour, strokeWidth: 0.4 * unit, title },
    { kind: "circle", x, y, radius: core, fill: colour, opacity: owner === null ? 0.15 : 0.4, title },
    { kind: "text", x, y, size, text: `${ships.length}/${spots}`, fill: "ink", title },
  ];
}

/** A dart if it has just flown, or else a dot, which is hollow while it docks or undocks. It fades with its health. */
export function drawShip(ship: Ship, origin: Point | undefined, unit: number): Shape {
  const { id, owner, x, y, health, status } = ship;
  const fill = colourOf(owner);
  const opacity = 0.5 + (0.5 * health) / SHIP_HEALTH;
  const paint = { fill, opacity, key: `ship ${id}`, title: `Ship ${id}: ${status}, health ${health}` };
  if (origin) {
    const scale = unit / distance(ship, origin);
    const [dx, dy] = [(x - origin.x) * scale, (y - origin.y) * scale];
    const corners = DART.map(([ahead, aside]) => ({
      x: x + ahead * dx - aside * dy,
      y: y + ahead * dy + aside * dx,
    }));
    return { kind: "path", d: `${lineOf(...corners)}Z`, ...paint };
  }
  const dot: Shape = { kind: "circle", x, y, radius: 0.85 * unit, ...paint };
  const isSettled = status === "undocked" || status === "docked";
  return isSettled ? dot : { ...dot, fill: "ground", stroke: fill, strokeWidth: 0.35 * unit };
}

/** A star. A planet's is as large as its blast. */
export function drawWreck({ x, y, radius }: Scene["wrecks"][number], unit: number): Shape {
  const reach = radius === undefined ? 2.6 * unit : 2 * radius;
  const corners = Array.from({ length: 16 }, (_, corner) => {
    const [angle, length] = [(corner * Math.PI) / 8, corner % 2 === 0 ? reach : reach / 2];
    return { x: x + length * Math.cos(angle), y: y + length * Math.sin(angle) };
  });
  return { kind: "path", d: `${lineOf(...corners)}Z`, fill: "gold", opacity: 0.85 };
}
