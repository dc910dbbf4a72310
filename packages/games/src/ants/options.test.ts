import { expect, test } from "vitest";
import { rulesOf } from "../starters.ts";
import { houseBot, playHere } from "../testing.ts";
import { ants } from "./game.ts";

const mapOf = (row, players = 2) => `rows 1\ncols ${row.length}\nplayers ${players}\nm ${row}\n`;
const GOOD = mapOf("0..%..1..%..");

// biome-ignore format: a case a line
test.each([
  [{ maps: [GOOD, "hello"] }, 'Map 2: The map has no line "rows N"'],
  [{ maps: [""] }, 'Map 1: The map has no line "rows N"'],
  [{ maps: [GOOD.replace("%", "?")] }, 'Map 1: Line 4: "?" is no square'],
  [{ maps: [GOOD.replace("rows 1", "rows 201")] }, "rows must be from 1 to 200"],
  [{ maps: [mapOf("0.....")] }, "Player 1 has no hill"],
  [{ maps: [mapOf("01".repeat(21))] }, "21 hills, and the most is 20"],
  [{ maps: [mapOf("0%...1....")] }, 'not symmetric: player 1 doesn\'t see what player 0 sees. Set food to "random"'],
  [{ maps: [GOOD, mapOf("0..1..2..", 3)] }, "Map 2: It is for 3 players, and an earlier map is for 2"],
  [{ maps: [`# \0\n${GOOD}`] }, "not plain UTF-8"],
  [{ maps: ["x".repeat(100_001)] }, "100000"],
  [{ maps: [7] }, "expected string"],
  [{ players: 11 }, "10"],
  [{ foodRate: [9, 3] }, "[least, most]"],
  [{ food_rate: 3 }, "food_rate"],
])("bad options %# are refused with the cause", (options, cause) => {
  expect(ants.options.safeParse(options).error?.issues.map(({ message }) => message)).toEqual([
    expect.stringContaining(cause),
  ]);
});

test("maps set the number of players, and checked options pass again unchanged", () => {
  const options = ants.options.parse({ maps: [mapOf("0..1..2..", 3)] });
  expect(ants.seats(options)).toHaveLength(3);
  expect(ants.options.parse(options)).toEqual(options);
});

const play = (options) =>
  playHere(ants, [houseBot(ants, "Forager", "a"), houseBot(ants, "Raider", "b")], { seed: "s", options });

test("a lopsided map plays with random food", async () => {
  const { replay } = await play({ maps: [mapOf("0%...1....")], food: "random" });
  expect(replay.setup.map).toBe(mapOf("0%...1...."));
  expect(replay.moves.length).toBeGreaterThan(0);
});

test("the map in the rules plays, and alike when saved with a BOM, CRLF and trailing blanks", async () => {
  const [map] = /^rows \d+$[^`]+/m.exec(rulesOf(ants));
  const clean = await play({ maps: [map] });
  expect(clean.replay.setup.map).toBe(map);
  expect(await play({ maps: [`\ufeff${map.replaceAll("\n", " \r\n")}\r\n`] })).toEqual(clean);
});

test("the rules name every option", () => {
  for (const name of Object.keys(ants.options.parse({}))) expect(rulesOf(ants)).toContain(`\`${name}\``);
});
