import type { Draw, Shape } from "../drawing.ts";
import { partsOf } from "./replay.ts";
import { type Scene, scenesOf } from "./scenes.ts";
import { colourOf, drawLines, drawPlanet, drawShip, drawWreck } from "./shapes.ts";
import { makeChart } from "./text.ts";

export const draw: Draw = (replay, names) => {
  const { width, height, players } = partsOf(replay).setup;
  const scenes = scenesOf(replay);
  const labels = Array.from({ length: players }, (_, player) => names[player] ?? `Player ${player}`);
  // Marks keep their size on the screen, whatever the map's.
  const unit = width / 200;
  const bar = { y: height + 1.5 * unit, width, height: 2.5 * unit };
  return {
    width,
    height: bar.y + bar.height,
    standing: {
      name: "ships",
      at: (move) =>
        labels.map(
          (_, player) => (scenes[move] as Scene).ships.filter(({ owner }) => owner === player).length,
        ),
    },
    frame(move) {
      const scene = scenes[move] as Scene;
      const shapes: Shape[] = [
        { kind: "rect", x: 0, y: 0, width, height, fill: "tile", opacity: 0.5 },
        ...labels.flatMap((_, player) => drawLines(scene, player, unit)),
        ...scene.planets.flatMap((planet) => drawPlanet(planet, labels, unit)),
        ...scene.wrecks.map((wreck) => drawWreck(wreck, unit)),
        ...scene.ships.map((ship) => drawShip(ship, scene.origins.get(ship.id), unit)),
        ...drawShares(scene, labels, bar),
      ];
      return { shapes, caption: captionOf(scene, move, labels) };
    },
    text: (move) => makeChart(scenes[move] as Scene, width, height),
  };
};

/** Divides a bar by each player's share of the ships. */
function drawShares(
  { ships }: Scene,
  labels: readonly string[],
  bar: { y: number; width: number; height: number },
): Shape[] {
  const widthOf = (isCounted: (owner: number) => boolean): number =>
    (bar.width * ships.filter(({ owner }) => isCounted(owner)).length) / (ships.length || 1);
  return labels.map((label, player) => ({
    ...bar,
    kind: "rect",
    x: widthOf((owner) => owner < player),
    width: widthOf((owner) => owner === player),
    fill: colourOf(player),
    title: `${label}'s share of the ships`,
  }));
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
