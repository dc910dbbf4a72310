import type { Colour, Draw, Shape } from "../drawing.ts";
import type { Planet, Ship } from "./kit/view.ts";
import { partsOf } from "./replay.ts";
import { type Scene, scenesOf } from "./scenes.ts";
import { makeChart } from "./text.ts";
import { PLANET_HEALTH_PER_RADIUS, type Point, SHIP_HEALTH } from "./world.ts";

/** At their true radius of 0.5, ships would be specks. */
const SHIP_SIZE = 1.2;

const colourOf = (owner: number | null): Colour => (owner === null ? "wall" : `seat${owner}`);
const lineOf = (from: Point, to: Point): string =>
  `M${from.x.toFixed(1)} ${from.y.toFixed(1)}L${to.x.toFixed(1)} ${to.y.toFixed(1)}`;

export const draw: Draw = (replay, names) => {
  const { width, height, players } = partsOf(replay).setup;
  const scenes = scenesOf(replay);
  const labels = Array.from({ length: players }, (_, player) => names[player] ?? `Player ${player}`);
  return {
    width,
    height,
    frame(move) {
      const scene = scenes[move] as Scene;
      const shapes: Shape[] = [
        { kind: "rect", x: 0, y: 0, width, height, fill: "tile" },
        ...labels.flatMap((_, player) => drawLines(scene, player)),
        ...scene.planets.flatMap((planet) => drawPlanet(planet, labels)),
        ...scene.wrecks.map(drawWreck),
        ...scene.ships.map(drawShip),
      ];
      return { shapes, caption: captionOf(scene, move, labels) };
    },
    text: (move) => makeChart(scenes[move] as Scene, width, height),
  };
};

/** A player's moorings and shots, as a path each. */
function drawLines({ ships, planets, shots }: Scene, player: number): Shape[] {
  const moorings = planets
    .filter(({ owner }) => owner === player)
    .flatMap((planet) =>
      ships.filter((ship) => ship.planet === planet.id).map((ship) => lineOf(ship, planet)),
    );
  const fire = shots.filter(({ owner }) => owner === player).map(({ from, to }) => lineOf(from, to));
  const pathOf = (lines: string[], strokeWidth: number, opacity: number): Shape[] =>
    lines.length === 0
      ? []
      : [{ kind: "path", d: lines.join(""), stroke: colourOf(player), strokeWidth, opacity }];
  return [...pathOf(moorings, 0.7, 0.5), ...pathOf(fire, 0.35, 1)];
}

/** The core shrinks with the planet's health. */
function drawPlanet(planet: Planet, labels: readonly string[]): Shape[] {
  const { id, x, y, radius, health, owner, ships, spots } = planet;
  const title = `Planet ${id}: ${owner === null ? "unowned" : labels[owner]}, health ${health}`;
  const colour = colourOf(owner);
  const core = radius * Math.sqrt(health / (PLANET_HEALTH_PER_RADIUS * radius));
  return [
    { kind: "circle", x, y, radius, fill: "tile", stroke: colour, strokeWidth: 0.4, title },
    { kind: "circle", x, y, radius: core, fill: colour, opacity: 0.45, title },
    { kind: "text", x, y, size: 4, text: `${ships.length}/${spots}`, fill: "ink", title },
  ];
}

/** A ship fades with its health, and is hollow while it docks or undocks. */
function drawShip({ id, owner, x, y, health, status }: Ship): Shape {
  const colour = colourOf(owner);
  const isSettled = status === "undocked" || status === "docked";
  const paint = isSettled ? { fill: colour } : { fill: "tile" as const, stroke: colour, strokeWidth: 0.5 };
  const opacity = 0.4 + (0.6 * health) / SHIP_HEALTH;
  return {
    kind: "circle",
    x,
    y,
    radius: SHIP_SIZE,
    ...paint,
    opacity,
    title: `Ship ${id}: ${status}, health ${health}`,
  };
}

function drawWreck({ x, y, radius = SHIP_SIZE }: Scene["wrecks"][number]): Shape {
  return {
    kind: "circle",
    x,
    y,
    radius: 2 * radius,
    fill: "gold",
    stroke: "danger",
    strokeWidth: 0.3,
    opacity: 0.6,
  };
}

function captionOf(
  { ships, planets, wrecks, exits, winner }: Scene,
  turn: number,
  labels: readonly string[],
): string {
  const holdings = labels.map((label, player) => {
    const count = (bodies: readonly { owner: number | null }[], noun: string): string => {
      const { length } = bodies.filter(({ owner }) => owner === player);
      return `${length} ${noun}${length === 1 ? "" : "s"}`;
    };
    return `${label} has ${count(ships, "ship")} and ${count(planets, "planet")}`;
  });
  return [
    `${turn === 0 ? "The start" : `Turn ${turn}`}: ${holdings.join("; ")}.`,
    ...(wrecks.some(({ radius }) => radius) ? ["A planet explodes."] : []),
    ...exits.map(({ player, wasEjected }) => `${labels[player]} is ${wasEjected ? "ejected" : "out"}.`),
    ...(winner === undefined ? [] : [`${labels[winner]} wins.`]),
  ].join(" ");
}
