import { expect, test } from "vitest";
import { makeRandom } from "../random.ts";
import { generateSetup } from "./generate.ts";
import { allCells, cellAt, distance, makeTerrain, xOf, yOf } from "./grid.ts";
import { reach } from "./house/ground.ts";
import { findEscape, findPath } from "./path.ts";
import { hasSight } from "./sight.ts";

const cells = (...points) => points.map(([x, y]) => cellAt(x, y));
const open = makeTerrain([]);

test("cells have the known ids", () => {
  expect(cells([0, 0], [-17, 0], [0, -17], [0, 17], [17, 0], [9, 9], [0.5, 0])).toEqual([
    306,
    0,
    17,
    595,
    612,
    null,
    null,
  ]);
  expect(allCells().map((cell) => cellAt(xOf(cell), yOf(cell)))).toEqual(allCells());
});

test("an obstacle blocks sight exactly when the segment passes through its inside", () => {
  const random = makeRandom("sight");
  const isBetween = (value, a, b) => (value - a) * (value - b) <= 0;
  for (let run = 0; run < 300; run++) {
    const [a, b] = [random.int(0, 612), random.int(0, 612)];
    const [dx, dy] = [xOf(b) - xOf(a), yOf(b) - yOf(a)];
    const isCrossed = (cell) =>
      cell === a ||
      (isBetween(xOf(cell), xOf(a), xOf(b)) &&
        isBetween(yOf(cell), yOf(a), yOf(b)) &&
        2 * Math.abs((xOf(cell) - xOf(a)) * dy - (yOf(cell) - yOf(a)) * dx) < Math.abs(dx) + Math.abs(dy));
    expect(allCells().filter((cell) => !hasSight(makeTerrain([cell]), a, b, []))).toEqual(
      allCells().filter(isCrossed),
    );
  }
});

// biome-ignore format: a table
test.each([
  ["tries +y first", [], [], [1, 1], [[0, 1], [1, 1]]],
  ["tries −x before −y", [], [], [-1, -1], [[-1, 0], [-1, -1]]],
  ["tries −y before +x", [], [], [1, -1], [[0, -1], [1, -1]]],
  ["goes round a leek", [], [[1, 0]], [2, 0], [[0, 1], [1, 1], [2, 1], [2, 0]]],
  ["stops beside a leek", [], [[2, 0]], [2, 0], [[1, 0]]],
  ["to its own start is empty", [], [[0, 0]], [0, 0], []],
  ["to an obstacle is null", [[2, 0]], [], [2, 0], null],
  ["to a walled cell is null", [[16, 0]], [], [17, 0], null],
])("a path %s", (_, obstacles, leeks, goal, path) => {
  const found = findPath(makeTerrain(cells(...obstacles)), cells(...leeks), 306, cellAt(...goal));
  expect(found).toEqual(path && cells(...path));
});

test("an escape ends farthest as the crow flies, on the lowest id, and only if that gains", () => {
  expect(findEscape(open, [], 306, cellAt(-2, -1), 2)).toEqual(cells([1, 0], [2, 0]));
  expect(findEscape(open, [], 306, cellAt(-1, -1), 2)).toEqual(cells([0, 1], [0, 2]));
  expect(findEscape(open, [], 612, 306, 4)).toEqual([]);
});

test("the house bots' own search knows the grid's edges", () => {
  for (const start of allCells()) {
    const near = allCells().filter((cell) => distance(start, cell) <= 1);
    expect(new Set(reach(start, 1, new Set()).keys())).toEqual(new Set(near));
  }
});

test("a map has joined starts on its two sides, and either leek may play first", () => {
  const setups = Array.from({ length: 200 }, (_, seed) => generateSetup(64, makeRandom(`map ${seed}`)));
  for (const { obstacles, starts } of setups)
    expect(findPath(makeTerrain(obstacles), [], ...starts)).not.toBeNull();
  const columns = (seat) => new Set(setups.map(({ starts }) => starts[seat] % 35));
  expect([columns(0), columns(1)]).toEqual([new Set([0, 1, 2, 3, 4]), new Set([13, 14, 15, 16, 17])]);
  expect(new Set(setups.map(({ first }) => first))).toEqual(new Set([0, 1]));
});
