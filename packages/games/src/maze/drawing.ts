import type { Draw, Shape } from "../drawing.ts";
import { entityAt, type Farm, startingFarm } from "./farm.ts";
import { isOpen, isSame, type Maze, STEPS, type Tile, tilesOf } from "./maze.ts";
import { ENDINGS, retrace, type Summary, type TracedCall } from "./trace.ts";

const MARGIN = 0.2;
const TRAIL_STEPS = 30;

export const draw: Draw = (replay) => {
  const { options, result } = replay.setup as Summary;
  const calls = replay.moves as TracedCall[];
  const farms = [startingFarm(options)];
  const path = [(farms[0] as Farm).drone];
  /** How much of the path lies behind the drone, after each call. */
  const walked = [1];
  retrace(replay, ({ farm }) => {
    farms.push(farm);
    if (!isSame(farm.drone, path.at(-1) as Tile)) path.push(farm.drone);
    walked.push(path.length);
  });

  const captionAt = (move: number): string => {
    const [name, args, value, ticks = 0] = calls[move - 1] ?? [];
    const call = name ? `${name}(${args?.join(", ")})${value === null ? "" : ` → ${value}`}. ` : "";
    const ending = result && move === calls.length ? ` ${ENDINGS[result.reason]}` : "";
    return `${call}Gold: ${farms[move]?.gold.toLocaleString("en")}. Ticks: ${ticks.toLocaleString("en")}.${ending}`;
  };
  return {
    width: options.size + 2 * MARGIN,
    height: options.size + 2 * MARGIN,
    standing: { name: "gold", at: (move) => [(farms[move] as Farm).gold] },
    locate: ([x = 0, y = Number.NaN]) => ({ x: MARGIN + x + 0.5, y: MARGIN + options.size - y - 0.5 }),
    cellSize: 1,
    frame(move) {
      const trail = path.slice(Math.max(0, (walked[move] as number) - TRAIL_STEPS), walked[move]);
      return { shapes: shapesOf(farms[move] as Farm, trail, options.size), caption: captionAt(move) };
    },
    text(move) {
      // A run tends to end with a harvest, and an empty field shows nothing.
      const shown = farms.findLast(({ maze }, index) => maze && index <= move) ?? (farms[move] as Farm);
      return `${textOf(shown)}\n${captionAt(move)}`;
    },
  };
};

function shapesOf({ size, maze, bushes, drone }: Farm, trail: Tile[], fullSize: number): Shape[] {
  const centreOf = ([x, y]: Tile) => ({ x: MARGIN + x + 0.5, y: MARGIN + fullSize - y - 0.5 });
  const at = (tile: Tile, dx = 0, dy = 0): string => `${centreOf(tile).x + dx} ${centreOf(tile).y + dy}`;
  const tiles = tilesOf({ corner: [0, 0], side: size }).map(
    (tile) => `M${at(tile, -0.46, -0.46)}h.92v.92h-.92z`,
  );
  const steps = trail.slice(1).flatMap((to, index): Shape[] => {
    const from = trail[index] as Tile;
    if (Math.abs(to[0] - from[0]) + Math.abs(to[1] - from[1]) > 1) return [];
    const opacity = 0.8 * (1 - (trail.length - 2 - index) / TRAIL_STEPS);
    return [{ kind: "path", d: `M${at(from)}L${at(to)}`, stroke: "seat0", strokeWidth: 0.14, opacity }];
  });
  const walls = (maze ? wallsOf(maze) : []).map(([tile, [dx, dy]]) =>
    dx === 0 ? `M${at(tile, -0.5, -dy / 2)}h1` : `M${at(tile, dx / 2, -0.5)}v1`,
  );
  const treasure = maze ? `M${at(maze.treasure, 0, -0.32)}l.32 .32l-.32 .32l-.32-.32z` : "";
  return [
    { kind: "path", d: tiles.join(""), fill: "tile" },
    ...bushes.map(
      (bush): Shape => ({ kind: "circle", ...centreOf(bush), radius: 0.36, fill: "seat2", title: "Bush" }),
    ),
    ...steps,
    { kind: "path", d: walls.join(""), stroke: "seat2", strokeWidth: 0.12 },
    { kind: "path", d: treasure, fill: "gold", stroke: "ink", strokeWidth: 0.03, title: "Treasure" },
    {
      kind: "circle",
      ...centreOf(drone),
      radius: 0.22,
      key: "drone",
      fill: "seat0",
      title: `Drone at (${drone.join(", ")})`,
    },
  ];
}

/** Each as a tile and the step that it blocks. */
function wallsOf(maze: Maze): [Tile, Tile][] {
  return tilesOf(maze).flatMap((tile) =>
    Object.values(STEPS).flatMap((step): [Tile, Tile][] => (isOpen(maze, tile, step) ? [] : [[tile, step]])),
  );
}

function textOf(farm: Farm): string {
  const { size, maze, drone } = farm;
  const rows = Array.from({ length: 2 * size + 1 }, () => Array<string>(2 * size + 1).fill("  "));
  const put = ([x, y]: Tile, [dx, dy]: Tile, mark: string): void => {
    (rows[2 * (size - y) - 1 - dy] as string[])[2 * x + 1 + dx] = mark;
  };
  const marks: Record<string, string> = {
    "Entities.Treasure": "$$",
    "Entities.Bush": "**",
    "Entities.Hedge": "  ",
  };
  for (const tile of tilesOf({ corner: [0, 0], side: size }))
    put(tile, [0, 0], marks[`${entityAt(farm, tile)}`] ?? ". ");
  for (const [tile, [dx, dy]] of maze ? wallsOf(maze) : []) {
    for (const along of [-1, 0, 1]) put(tile, [dx || along, dy || along], "██");
  }
  put(drone, [0, 0], "()");
  return rows.map((row) => row.join("").trimEnd()).join("\n");
}
