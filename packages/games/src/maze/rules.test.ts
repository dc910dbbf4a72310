import { expect, test } from "vitest";
import { makeRandom } from "../random.ts";
import { callingBot, houseBot, playHere } from "../testing.ts";
import { maze } from "./game.ts";
import { makeKit } from "./kit/calls.ts";
import { carveMaze, isOpen, STEPS, stepFrom } from "./maze.ts";
import { Run } from "./run.ts";
import { retrace } from "./trace.ts";

const SUBSTANCE = "Items.Weird_Substance";
const PLANT = ["plant", "Entities.Bush"];
const use = (amount) => ["use_item", SUBSTANCE, amount];

function runOf(calls, options = {}, seed = "a-b") {
  const run = new Run(seed, maze.options.parse(options));
  const effects = calls.map(([name, ...args]) => run.call(name, args));
  return { run, last: effects.at(-1) };
}

test.each([
  ["the field wraps", [["move", "West"], ["get_pos_x"]], 7, 1],
  ["a tile takes one bush", [PLANT, PLANT], false, 1],
  ["only bushes grow", [["plant", "Entities.Tree"]], false, 1],
  ["an empty tile has no harvest", [["harvest"]], false, 1],
  ["a bush has", [PLANT, ["harvest"]], true, 200],
  ["a maze needs a bush", [use(256)], false, 1],
  ["and enough substance", [PLANT, use(31)], false, 1],
  ["of which it takes what fits the field", [PLANT, use(9999), ["num_items", SUBSTANCE]], 1e9 - 256, 1],
  ["its border is solid", [PLANT, use(256), ["move", "West"]], false, 1],
  ["a hedge can't be reused", [PLANT, use(256), use(256)], false, 1],
  ["and pays nothing", [PLANT, use(256), ["harvest"], ["num_items", "Items.Gold"]], 0, 1],
  ["a maze of one tile is its treasure", [PLANT, use(32), ["measure"]], [0, 0], 1],
  [
    "which pays on reuse and on harvest",
    [PLANT, use(32), use(32), ["harvest"], ["num_items", "Items.Gold"]],
    64,
    1,
  ],
  ["a size is capped", [["set_world_size", 99], ["get_world_size"]], 8, 1],
  ["a tiny one is the full one", [["set_world_size", 4], ["set_world_size", 2], ["get_world_size"]], 8, 1],
  ["a flip takes a second", [["do_a_flip"]], null, 400],
])("%s", (_, calls, value, ticks) => {
  expect(runOf(calls).last).toMatchObject({ value, ticks });
});

test("a maze is used up, and a stock runs out", () => {
  expect(runOf([PLANT, use(32), use(32), use(32)], { reuses: 1 }).last.value).toBe(false);
  expect(runOf([PLANT, use(64)], { substance: 63 }).last.value).toBe(false);
});

test("a call that would pass the tick limit has no effect", () => {
  const { run, last } = runOf(
    [
      ["move", "East"],
      ["move", "East"],
    ],
    { ticks: 399 },
  );
  expect([last, run.ticks, run.farm.drone]).toEqual([null, 200, [1, 0]]);
});

test("a bad argument costs a tick", () => {
  expect(runOf([["move", 3]]).last).toMatchObject({
    ticks: 1,
    refusal: "move() expects North or East or South or West, and got 3",
  });
});

test("random() changes no maze", () => {
  expect(runOf([["random"], PLANT, use(256)]).run.farm).toEqual(runOf([PLANT, use(256)]).run.farm);
});

test.each([
  [8, [3, 3], [0, 0]],
  [4, [3, 3], [1, 1]],
  [5, [7, 0], [3, 0]],
])("a maze of side %i round %j is a tree with its corner at %j", (side, drone, corner) => {
  const carved = carveMaze(side, drone, 8, makeRandom("tree"));
  const reached = new Map([[String(drone), drone]]);
  for (const tile of reached.values()) {
    for (const step of Object.values(STEPS).filter((each) => isOpen(carved, tile, each))) {
      reached.set(String(stepFrom(tile, step)), stepFrom(tile, step));
    }
  }
  expect([carved.corner, reached.size, carved.gaps.size]).toEqual([corner, side ** 2, side ** 2 - 1]);
});

test("each house bot does better than the one before, and the mapper reaches the goal", async () => {
  for (const seed of ["a", "b", "c"]) {
    const results = [];
    for (const { name } of maze.houseBots) {
      results.push((await playHere(maze, [houseBot(maze, name, seed)], { seed })).replay.setup.result);
    }
    const [follower, searcher, mapper] = results;
    expect(follower.gold).toBeLessThan(searcher.gold);
    expect(mapper).toMatchObject({ gold: 616_448, reason: "goal" });
    expect(mapper.ticks).toBeLessThan(searcher.ticks);
  }
});

test("a long trace leaves out later queries, and still replays", async () => {
  const bot = callingBot(makeKit, (api) => {
    for (let call = 0; call < 60_000; call++) api.random();
    api.plant(api.Entities.Bush);
    api.use_item(SUBSTANCE, 32);
    api.harvest();
  });
  const { replay, outcome } = await playHere(maze, [bot], { seed: "long" });
  expect([replay.moves.length, outcome]).toEqual([
    50_003,
    { reason: "The program has ended.", scores: [32], tiebreaks: [60_600] },
  ]);
  expect(retrace(replay)).toMatchObject({ score: 32, lastPaymentTick: 60_600 });
  expect(() => retrace({ ...replay, moves: replay.moves.slice(1) })).toThrow("Call 1, random");
});
