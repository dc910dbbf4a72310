import { expect, test } from "vitest";
import { makeRandom } from "../random.ts";
import { FoodSupply } from "./food.ts";
import { generateMap } from "./generate.ts";
import { parseMap } from "./map.ts";
import { Sight } from "./sight.ts";
import { symmetriesOf } from "./symmetry.ts";
import { startingWorld } from "./world.ts";

const RULES = {
  turns: 9,
  viewRadius2: 77,
  attackRadius2: 5,
  spawnRadius2: 1,
  cutoffPercent: 0.85,
  cutoffTurn: 9,
  scenario: false,
};
const FOOD = { kind: "symmetric", rate: 5, turns: 20, start: 100, visible: 3 };
const mapOf = (...rows) =>
  parseMap(
    `rows ${rows.length}\ncols ${rows[0].length}\nplayers 2\n${rows.map((row) => `m ${row}`).join("\n")}`,
  );

function supplied(map, rules, turns) {
  const [world, supply] = [startingWorld(map, RULES), new FoodSupply(map, rules, makeRandom("food"))];
  const add = (squares) => squares.map((square) => world.food.add(square)).length;
  const atStart = add(supply.atStart(world));
  const inView = new Sight(world, 0).report().food.length;
  for (let turn = 0; turn < turns; turn++) add(supply.afterTurn(world));
  return { food: world.food, atStart, inView };
}

test.each([2, 3, 4, 7, 10])(
  "a generated map for %i is the same for all of them, and so is its food",
  (players) => {
    const map = generateMap(players, makeRandom("map"));
    expect(generateMap(players, makeRandom("map"))).toEqual(map);
    expect(generateMap(players, makeRandom("other"))).not.toEqual(map);
    const wet = map.water.filter(Boolean).length / map.grid.size;
    expect([wet > 0.1, wet < 0.5]).toEqual([true, true]);

    const { food, inView } = supplied(map, FOOD, 100);
    expect(inView).toBeGreaterThanOrEqual(FOOD.visible);
    expect([...food].filter((square) => map.water[square])).toEqual([]);
    for (const symmetry of symmetriesOf(map)) expect(new Set([...food].map(symmetry))).toEqual(food);
  },
);

test.each([
  ["symmetric", 10],
  ["random", 10],
  ["none", 0],
])("%s food comes at its exact rate", (kind, expected) => {
  const map = mapOf("0".padEnd(20, ".") + "1".padEnd(20, "."), ".".repeat(40));
  expect(supplied(map, { ...FOOD, kind, visible: 0 }, 20)).toMatchObject({
    atStart: 0,
    food: { size: expected },
  });
});

test("a mirrored map has its symmetry, and a lopsided one is refused", () => {
  const [, mirror] = symmetriesOf(mapOf("0%....%1.", "........."));
  expect([0, 1, 2, 9].map(mirror)).toEqual([7, 6, 5, 16]);
  expect(() => symmetriesOf(mapOf("0%...1...", "........."))).toThrow("player 1 doesn't see");
});
