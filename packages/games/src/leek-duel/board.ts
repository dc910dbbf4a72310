// The grid as it is drawn: turned by 45°, and seen from a slant.
import type { Shape } from "../drawing.ts";
import { allCells, RADIUS, xOf, yOf } from "./grid.ts";

/** Half of a cell's width and of its height, and how high an obstacle stands. */
export const [HALF_WIDTH, HALF_HEIGHT, RISE] = [10, 6, 5];
/** Leaves room for the panels, and for a leek on the top row. */
const TOP = 70;
export const WIDTH = 2 * (RADIUS + 1) * HALF_WIDTH;
export const HEIGHT = TOP + 2 * (RADIUS + 1) * HALF_HEIGHT;

/** Both count from 0 to 34. */
export const columnOf = (cell: number): number => RADIUS + xOf(cell) - yOf(cell);
export const rowOf = (cell: number): number => RADIUS + xOf(cell) + yOf(cell);

export function centreOf(cell: number): { x: number; y: number } {
  return { x: (columnOf(cell) + 1) * HALF_WIDTH, y: TOP + (rowOf(cell) + 1) * HALF_HEIGHT };
}

export function diamonds(cells: readonly number[], rise = 0): string {
  const [w, h] = [HALF_WIDTH, HALF_HEIGHT];
  return cells
    .map(centreOf)
    .map(({ x, y }) => `M${x - w} ${y - rise}l${w} ${-h} ${w} ${h} ${-w} ${h}z`)
    .join("");
}

/** The left (−1) or right (1) faces of obstacles. */
function faces(cells: readonly number[], side: number): string {
  return cells
    .map(centreOf)
    .map(
      ({ x, y }) =>
        `M${x} ${y + HALF_HEIGHT}l${side * HALF_WIDTH} ${-HALF_HEIGHT}v${-RISE}l${-side * HALF_WIDTH} ${HALF_HEIGHT}z`,
    )
    .join("");
}

export function drawFloor(): Shape[] {
  const rows = (parity: number): string => diamonds(allCells().filter((cell) => rowOf(cell) % 2 === parity));
  return [
    { kind: "path", d: rows(0), fill: "tile" },
    { kind: "path", d: rows(1), fill: "tile", opacity: 0.55 },
  ];
}

/** An obstacle is lower than a cell is deep, so no face hides a top, and all tops can be drawn last. */
export function drawObstacles(obstacles: readonly number[]): Shape[] {
  const [left, right, tops] = [faces(obstacles, -1), faces(obstacles, 1), diamonds(obstacles, RISE)];
  return [
    { kind: "path", d: left, fill: "wall" },
    { kind: "path", d: right, fill: "wall" },
    { kind: "path", d: left, fill: "fog", opacity: 0.45 },
    { kind: "path", d: right, fill: "fog", opacity: 0.65 },
    { kind: "path", d: tops, fill: "wall" },
    { kind: "path", d: tops, fill: "ground", opacity: 0.3 },
  ];
}
