// Queries about cells, sight and paths.
import { occupiedOf, type Position } from "../fight.ts";
import { cellAt, distance, isCell, isInLine, xOf, yOf } from "../grid.ts";
import { findPath } from "../path.ts";
import { hasSight } from "../sight.ts";
import type { Call } from "./call.ts";

const aboutCell = (
  operations: number,
  offGrid: unknown,
  read: (cell: number, position: Position) => unknown,
): Call => ({
  params: ["cell"],
  operations,
  answer: (known, cell) => (isCell(cell) ? read(cell, known) : offGrid),
});

const aboutPair = (
  operations: Call["operations"],
  offGrid: unknown,
  read: (start: number, end: number, position: Position) => unknown,
): Call => ({
  params: ["start", "end"],
  operations,
  answer: (known, start, end) => (isCell(start) && isCell(end) ? read(start, end, known) : offGrid),
});

const pathOf = (start: number, end: number, position: Position): number[] | null =>
  findPath(position.terrain, occupiedOf(position), start, end);

const searchCost = (start: unknown, end: unknown): number =>
  isCell(start) && isCell(end) ? 20 * distance(start, end) ** 2 : 0;

/** The cells of the leeks that block sight. */
function screensOf({ leeks, active }: Position, ignored: unknown): number[] {
  const isIgnored = (entity: number): boolean =>
    Array.isArray(ignored) ? entity === active || ignored.includes(entity) : entity === (ignored ?? active);
  return leeks.filter((_, entity) => !isIgnored(entity)).map(({ cell }) => cell);
}

export const gridQueries = {
  getCellX: aboutCell(5, null, xOf),
  getCellY: aboutCell(5, null, yOf),
  getCellFromXY: { params: ["x", "y"], operations: 5, answer: (_, x, y) => cellAt(x as number, y as number) },
  getCellDistance: aboutPair(15, -1, distance),
  isOnSameLine: aboutPair(15, false, isInLine),
  isObstacle: aboutCell(10, true, (cell, { terrain }) => terrain[cell] === 1),
  isEmptyCell: aboutCell(
    10,
    false,
    (cell, known) => !known.terrain[cell] && !occupiedOf(known).includes(cell),
  ),
  getObstacles: { params: [], operations: 85, answer: ({ obstacles }) => [...obstacles] },
  lineOfSight: {
    params: ["start", "end", "ignoredEntities"],
    operations: 31,
    answer: (known, start, end, ignored) =>
      isCell(start) && isCell(end) ? hasSight(known.terrain, start, end, screensOf(known, ignored)) : null,
  },
  getPath: aboutPair(searchCost, null, pathOf),
  getPathLength: aboutPair(
    (start, end) => 100 + searchCost(start, end),
    null,
    (start, end, known) => pathOf(start, end, known)?.length ?? null,
  ),
} satisfies Record<string, Call>;
