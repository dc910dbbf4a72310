import { expect, test } from "vitest";
import { Contest } from "./contest.ts";
import { parseMap } from "./map.ts";
import { makeText, parseOrders } from "./protocol.ts";
import { startingWorld } from "./world.ts";

const RULES = {
  turns: 9,
  viewRadius2: 9,
  attackRadius2: 5,
  spawnRadius2: 1,
  cutoffPercent: 0.85,
  cutoffTurn: 9,
  scenario: true,
};
const TERMS = { loadtime: 3000, turntime: 1000, player_seed: "0" };
const NO_CHANCE = { orderHills: (hills) => hills, newFood: () => [] };

/** The position is row 0. Far below it each player has a hill with an ant on it, to keep the game going. */
function contestOf(row) {
  const rows = [row, "", "", "", "", "A.......B", "", "", "", ""].map((each) => `m ${each.padEnd(16, ".")}`);
  return new Contest(
    startingWorld(parseMap(`rows 10\ncols 16\nplayers 2\n${rows.join("\n")}`), RULES),
    TERMS,
  );
}

function after(row, ...replies) {
  const contest = contestOf(row);
  const read = replies.map((reply) => (Array.isArray(reply) ? parseOrders(reply.join("\n")) : reply));
  contest.play(new Map(read.entries()), NO_CHANCE);
  const { owners, food, players } = contest.world;
  const marks = [...row].map((_, square) => "ab"[owners[square]] ?? (food.has(square) ? "*" : "."));
  return {
    row: marks.join(""),
    scores: players.map(({ score }) => score),
    hives: players.map(({ hive }) => hive),
  };
}

// biome-ignore format: a case a line
test.each([
  ["one against one kills both", "a.b", [], { row: "..." }],
  ["two against one kills the one", "a.b.a", [], { row: "a...a" }],
  ["ants that meet on a square die", "a.a", [["o 0 0 e", "o 0 2 w"]], { row: "..." }],
  ["two ants may swap", "aa", [["o 0 0 e", "o 0 1 w"]], { row: "aa" }],
  ["an order onto water is discarded, and the next counts", ".a%", [["o 0 1 e", " O 0 1 W ", "o 0 1 n"]], { row: "a.." }],
  ["an order for another's ant or off the board is discarded", "b.", [["o 0 0 e", "o 4 16 n", "o -1 0 e", "junk"]], { row: "b." }],
  ["food beside one owner is gathered", "a*", [], { row: "a.", hives: [1, 0] }],
  ["razing gains two and costs one", "a1", [["o 0 0 e"]], { scores: [3, 0] }],
  ["a dropped player pays for each hill, and its ants still fight", "1.b.a", [[], "crashed"], { row: ".....", scores: [1, -1] }],
])("%s", (_name, row, replies, expected) => {
  expect(after(row, ...replies)).toMatchObject(expected);
});

test("a player sees within its radius, under its own numbers, and water only once", () => {
  const contest = contestOf("b%.a...%");
  expect(makeText(contest.ask().get(1))).toBe("turn 1\nw 0 1\nh 5 8 0\na 0 0 0\na 0 3 1\na 5 8 0\ngo\n");
  contest.play(new Map(), NO_CHANCE);
  expect(makeText(contest.ask().get(1))).not.toContain("w ");
});

test.each([
  ["rows 1\ncols 2\nm ..", 'no line "players N"'],
  ["rows 1\ncols 2\nplayers 11\nm ..", "Line 3: players must be from 2 to 10"],
  ["rows 2\ncols 2\nplayers 2\nm ..", "has 1 rows, and says 2"],
  ["rows 1\ncols 2\nplayers 2\n# a note\nm ...", "Line 5 has 3 squares"],
  ["rows 1\ncols 2\nplayers 2\nm 02", '"2" is no square'],
])("the map %j is refused", (text, cause) => {
  expect(() => parseMap(text)).toThrow(cause);
});

test("a map saved on Windows is the same map", () => {
  const text = "rows 1\ncols 3\nplayers 2\nm 0%1\n";
  expect(parseMap(`\ufeff${text.replaceAll("\n", " \r\n")}`)).toEqual(parseMap(text));
});
