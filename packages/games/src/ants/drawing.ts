import type { Colour, Draw, Paint, Shape } from "../drawing.ts";
import { reasonFor } from "./ending.ts";
import type { Grid, Square } from "./grid.ts";
import { type AntsMap, drawRows, type Piece } from "./map.ts";
import { squaresOf, unpack } from "./pieces.ts";
import { type Scene, scenesOf } from "./scenes.ts";
import { Vision } from "./vision.ts";

// Path data for one square, from its top left corner.
const ANT = "m0 .5a.5 .5 0 1 0 1 0a.5 .5 0 1 0 -1 0z";
const FOOD = "m.5 0l.5 .5l-.5 .5l-.5 -.5z";
const CROSS = "m.1 .1l.8 .8m0 -.8l-.8 .8";

/** Outlined, since gold is close to the colour of the first seat. */
const FOOD_PAINT: Paint = { fill: "gold", stroke: "ink", strokeWidth: 0.1, title: "Food" };

export const draw: Draw = (replay, names) => {
  const { map, reach, scenes } = scenesOf(replay);
  const { grid } = map;
  const vision = new Vision(grid, reach.view);
  const labels = labelsOf(names, map.players);
  const ground: Shape[] = [
    { kind: "rect", x: 0, y: 0, width: grid.cols, height: grid.rows, fill: "tile" },
    { kind: "path", d: areaOf(grid, (square) => map.water[square] === 1), fill: "water" },
  ];
  const stamp = (mark: string, squares: Square[], paint: Paint): Shape[] => {
    const d = squares.map((square) => `M${grid.colOf(square)} ${grid.rowOf(square)}${mark}`).join("");
    return d ? [{ kind: "path", d, ...paint }] : [];
  };

  return {
    width: grid.cols,
    height: grid.rows,
    standing: {
      name: "ants",
      at(move) {
        const ants = unpack((scenes[move] as Scene).ants);
        return labels.map((_, player) => squaresOf(ants, player).length);
      },
    },
    locate: ([row = 0, col = Number.NaN]) => ({ x: col + 0.5, y: row + 0.5 }),
    cellSize: 1,
    viewpoints: ["Everything", ...labels],
    frame(move, viewpoint) {
      const scene = scenes[move] as Scene;
      const [ants, dead, viewer] = [unpack(scene.ants), unpack(scene.dead), viewpoint - 1];
      vision.lookFrom(squaresOf(ants, viewer));
      const isShown = (square: Square): boolean => viewer < 0 || vision.sees(square);

      const shapes = [...ground];
      const fog = areaOf(grid, (square) => !isShown(square));
      if (fog) shapes.push({ kind: "path", d: fog, fill: "fog", opacity: 0.5 });
      for (const [index, hill] of map.hills.entries()) {
        if (hill.owner === viewer || isShown(hill.square))
          shapes.push(...drawHill(grid, hill, labels, scene.razed[index] === true));
      }
      shapes.push(...stamp(FOOD, [...scene.food].filter(isShown), FOOD_PAINT));
      for (const [player, title] of labels.entries()) {
        const colour: Colour = `seat${player}`;
        const fallen = squaresOf(dead, player).filter((square) => player === viewer || isShown(square));
        shapes.push(
          ...stamp(CROSS, fallen, { stroke: colour, strokeWidth: 0.2 }),
          ...stamp(ANT, squaresOf(ants, player).filter(isShown), { fill: colour, title }),
        );
      }
      return { shapes, caption: captionOf(map, scenes, move, labels) };
    },
    text(move) {
      const { ants, food, razed } = scenes[move] as Scene;
      const hills = map.hills.filter((_, index) => !razed[index]);
      return drawRows({ ...map, hills, ants: unpack(ants), food: [...food] }).join("\n");
    },
  };
};

/** A rectangle for each run of marked squares in a row. */
function areaOf({ rows, cols }: Grid, isMarked: (square: Square) => boolean): string {
  let path = "";
  for (let row = 0; row < rows; row++) {
    for (let col = 0; col < cols; col++) {
      const start = col;
      while (col < cols && isMarked(row * cols + col)) col++;
      if (col > start) path += `M${start} ${row}h${col - start}v1h${start - col}z`;
    }
  }
  return path;
}

/** A ring on a tinted mound, with room for an ant inside. A razed one is a faint ring, crossed out. */
function drawHill(grid: Grid, { square, owner }: Piece, labels: string[], isRazed: boolean): Shape[] {
  const [x, y] = [grid.colOf(square) + 0.5, grid.rowOf(square) + 0.5];
  const colour: Colour = `seat${owner}`;
  const title = `${isRazed ? "Razed hill" : "Hill"} of ${labels[owner]}`;
  const ring = { kind: "circle", x, y, radius: 1.1, stroke: colour, title } as const;
  if (isRazed) {
    const d = `M${x} ${y}m-1.3 -1.3l2.6 2.6m0 -2.6l-2.6 2.6`;
    const faint = { stroke: colour, strokeWidth: 0.2, opacity: 0.65, title };
    return [
      { ...ring, ...faint },
      { kind: "path", d, ...faint },
    ];
  }
  return [
    { kind: "circle", x, y, radius: 2, fill: colour, opacity: 0.25, title },
    { ...ring, strokeWidth: 0.4 },
  ];
}

/** A bot in several seats is told apart by the seat's number. */
function labelsOf(names: readonly string[], players: number): string[] {
  return Array.from({ length: players }, (_, player) => {
    const name = names[player] ?? "Player";
    return names.filter((each) => each === name).length === 1 ? name : `${name} ${player + 1}`;
  });
}

function captionOf(map: AntsMap, scenes: Scene[], move: number, labels: string[]): string {
  const [scene, before] = [scenes[move] as Scene, scenes[move - 1]];
  const ants = unpack(scene.ants);
  const count = (number: number, noun: string): string => `${number} ${noun}${number === 1 ? "" : "s"}`;
  const standings = scene.players.map(
    ({ score }, player) =>
      `${labels[player]} has ${count(squaresOf(ants, player).length, "ant")} and ${count(score, "point")}`,
  );
  const razings = map.hills
    .filter((_, index) => scene.razed[index] && !before?.razed[index])
    .map(({ owner }) => `A hill of ${labels[owner]} is razed.`);
  const drops = labels
    .filter((_, player) => scene.players[player]?.isDropped && !before?.players[player]?.isDropped)
    .map((label) => `${label} is dropped for a fault.`);
  const ending = scene.ending ? [reasonFor(scene.ending)] : [];
  return [`Turn ${move}: ${standings.join("; ")}.`, ...razings, ...drops, ...ending].join(" ");
}
