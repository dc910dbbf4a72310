import { expect, test } from "vitest";
import { houseBot, playHere } from "../testing.ts";
import { draw } from "./drawing.ts";
import { halite2 } from "./game.ts";

const idle = () => [];
const settler = () => houseBot(halite2, "Settler", "s");
const play = (bots, options = {}) =>
  playHere(halite2, bots, { seed: "referee", options: { players: bots.length, ...options } });
/** Gives this answer on one turn, and no orders on the others. */
const once = (when, answer) => (view) => (view.turn === when ? answer(view) : []);
const crash = () => {
  throw new Error("crash");
};

test.each([2, 4])("%i players play to the end, and the replay gives the same scores", async (players) => {
  const bots = Array.from({ length: players }, (_, seat) =>
    seat === 1 ? houseBot(halite2, "Admiral", "a") : settler(),
  );
  const { outcome, replay, faults } = await play(bots);
  expect(faults).toEqual(bots.map(() => null));
  expect(outcome.ranks.toSorted()).toEqual(bots.map((_, seat) => seat + 1));
  expect(halite2.rescore(JSON.parse(JSON.stringify(replay)))).toEqual(outcome.scores);
  expect(() => halite2.rescore({ ...replay, moves: replay.moves.slice(0, -1) })).toThrow("ends before");
});

test("the options set the map and the length, and ships built decide among survivors", async () => {
  const { outcome, replay } = await play([idle, settler()], { turns: 25, width: 264 });
  expect([replay.setup.width, replay.setup.height, replay.moves.length]).toEqual([264, 176, 25]);
  expect(outcome).toEqual({
    reason:
      "The limit of 25 turns is reached. Ships built then decide, and not ships left: {1} built 3, and {0} 0.",
    ranks: [2, 1],
    scores: [0, 1],
    margins: [expect.closeTo(1 / 3), expect.closeTo(2 / 3)],
  });
});

test("the game goes on without the ejected, and whoever goes later ranks higher", async () => {
  const bots = [once(1, crash), idle, once(0, crash), once(5, () => [["t", 9, 8, 0]])];
  const { outcome, replay, faults } = await play(bots);
  expect(faults.map((fault) => fault?.kind)).toEqual(["error", undefined, "error", "illegal-move"]);
  expect([outcome.ranks, replay.moves.length]).toEqual([[3, 1, 4, 2], 5]);
  expect(halite2.rescore(replay)).toEqual(outcome.scores);
});

test("a replay keeps only the orders that name real things, and a list's angles wrap", async () => {
  // biome-ignore format: one answer
  const orders = [["t", 0, 1, -90], ["d", 1, 999], ["t", 3, 7, 0], ["u", 999]];
  const { replay } = await play([once(1, () => orders), once(1, () => "t 3 1 -90")], { turns: 1 });
  expect(replay.moves).toEqual([["t0 1 270", "t3 1 286"]]);
});

test("the drawing gives the same frames in any order", async () => {
  const { replay, outcome } = await play([settler(), settler(), once(3, crash), settler()], { turns: 60 });
  const names = ["Ann", "Bo", "Cy", "Di"];
  const moves = [0, 3, 30, 59, 60];
  const framesOf = (order) => {
    const film = draw(replay, names);
    return order.map((move) => ({ ...film.frame(move, 0), text: film.text(move) }));
  };
  const frames = framesOf(moves);
  expect(framesOf(moves.toReversed()).toReversed()).toEqual(frames);
  expect(new Set(frames.map(({ shapes }) => JSON.stringify(shapes))).size).toBe(moves.length);
  expect(JSON.stringify(frames)).not.toMatch(/NaN|null|undefined/);
  expect(frames[0].caption).toContain("The start: Ann has 3 ships and 0 planets");
  expect(frames[1].caption).toContain("Cy is ejected.");
  expect(frames[4].caption).toContain(`${names[outcome.ranks.indexOf(1)]} wins.`);
});
