import { expect, test } from "vitest";
import { makeRandom } from "../random.ts";
import { houseBot, playHere } from "../testing.ts";
import { highGround } from "./game.ts";
import { heightAt, makeSetup, PEAK, playTurn, startOf, tideAt } from "./rules.ts";

/** One turn on a ridge of heights 1 to 4, with a climber at each of `xs`. */
function after(xs, moves, number = 1) {
  const setup = { heights: [[1, 2, 3, 4]], starts: xs.map((x) => [x, 0]), turns: 9 };
  return playTurn(setup, startOf(setup), number, [...moves.entries()]).map(({ x, score, isOut }) =>
    isOut ? "out" : [x, score],
  );
}

// biome-ignore format: a case a line
test.each([
  ["a step scores the new height", [0], ["east"], [[1, 2]]],
  ["a step pushes a whole line", [0, 1, 2], ["east", "stay", "stay"], [[1, 2], [2, 3], [3, 4]]],
  ["a brace stops it, and scores nothing", [0, 1, 2], ["east", "stay", "brace"], [[0, 1], [1, 2], [2, 0]]],
  ["one who is pushed off the map makes no move", [2, 3], ["east", "west"], [[3, 4], "out"]],
  ["a fault leaves its cell free", [2, 3], ["east", null], [[3, 4], "out"]],
])("%s", (_name, xs, moves, expected) => {
  expect(after(xs, moves)).toEqual(expected);
});

test("a climber has one turn to leave a cell that the tide has covered", () => {
  expect([after([0], ["east"], 2), after([0], ["stay"], 2)]).toEqual([[[1, 2]], ["out"]]);
});

test.each([2, 30, 128])(
  "an island for %i has a cell for each, and a peak that outlasts the tide",
  (seats) => {
    const setup = makeSetup(seats, 90, makeRandom("island"));
    expect(new Set(setup.starts.map(String)).size).toBe(seats);
    expect(Math.max(...setup.starts.map(([x, y]) => heightAt(setup, x, y)))).toBeLessThan(4);
    expect([Math.max(...setup.heights.flat()), tideAt(90, 90)]).toEqual([PEAK, PEAK - 1]);
  },
);

test("of 30 house bots some fall and some last, and the Warden does better than the Wanderer", async () => {
  const names = Array(5)
    .fill(highGround.houseBots.map(({ name }) => name))
    .flat();
  const bots = names.map((name, seat) => houseBot(highGround, name, `${seat}`));
  const { outcome, replay, faults } = await playHere(highGround, bots, { seed: "crowd" });
  const totalOf = (name) =>
    outcome.scores.reduce((sum, score, seat) => sum + (names[seat] === name ? score : 0), 0);
  expect(faults.filter(Boolean)).toEqual([]);
  expect(replay.moves).toHaveLength(90);
  expect(replay.moves.at(-1).length).toBeLessThan(25);
  expect(totalOf("Warden")).toBeGreaterThan(totalOf("Wanderer"));
});
