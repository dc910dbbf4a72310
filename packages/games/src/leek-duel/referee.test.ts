import { expect, test } from "vitest";
import { houseBot, playHere, winRate } from "../testing.ts";
import { ACTIONS } from "./actions.ts";
import { draw } from "./drawing.ts";
import { leekDuel as game } from "./game.ts";

const idle = () => {};
/** Seat 0 plays first on this seed. */
const play = (bots, options) => playHere(game, bots, { seed: "b", options });
const house = (...names) => names.map((name) => houseBot(game, name, name));

test("two idle leeks draw after 64 rounds", async () => {
  const { outcome, replay } = await play([idle, idle]);
  expect(outcome).toEqual({
    reason: expect.stringContaining("alive after the last round, round 64."),
    scores: [0.5, 0.5],
    ranks: [1, 1],
    margins: [0, 0],
  });
  expect(replay.moves).toEqual(Array(128).fill(["end"]));
});

test("a fault loses the game", async () => {
  const { outcome, replay } = await play([() => JSON.parse("{"), idle]);
  expect(outcome).toEqual({
    reason: "{0} has forfeited by a fault.",
    scores: [0, 1],
    ranks: [2, 1],
    margins: [0, 0],
  });
  expect(game.rescore(replay)).toEqual([0, 1]);
  expect(draw(replay, ["A", "B"]).frame(1, 0).caption).toBe("Round 1: A forfeits. B wins.");
});

test("without the kit, a bot gets no more TP and no more operations", async () => {
  const results = [];
  const greedy = (_, ask) => {
    for (let call = 0; call < 5000; call++) results.push(ask(["setWeapon", 37]).result);
  };
  const { replay } = await play([greedy, idle], { rounds: 1, operations: 15_000 });
  expect(results).toEqual([...Array(10).fill(true), ...Array(989).fill(false)]);
  expect(replay.moves.slice(10)).toEqual([["end", "operations"], ["end"]]);
});

test("every action takes any arguments, and what it does is legal", async () => {
  const values = [null, -1, 0, 1, 0.5, 18, 45, 306, 1e308, "length", "__proto__", true, [1], {}];
  const requests = Object.keys(ACTIONS).flatMap((name) =>
    values.flatMap((a) => values.map((b) => [name, a, b])),
  );
  const vandal = (_, ask) => requests.splice(0, 25).map(ask);
  const { outcome, replay } = await play([vandal, vandal]);
  expect(requests).toEqual([]);
  expect(new Set(replay.moves.map(([kind]) => kind))).toEqual(new Set(["draw", "use", "walk", "end"]));
  expect(game.rescore(replay)).toEqual(outcome.scores);
});

test.each([[null], [["constructor"]], [[["setWeapon"], 37]]])(
  "the request %j ends the turn",
  async (request) => {
    const { replay, faults } = await play([(_, ask) => [request, ["setWeapon", 37]].map(ask), idle], {
      rounds: 1,
    });
    expect([replay.moves.map(([kind]) => kind), faults]).toEqual([
      ["end", "end"],
      [null, null],
    ]);
  },
);

test("about one use in ten is critical", async () => {
  const results = [];
  const sparker = ({ me, leeks }, ask) => {
    const cells = [17, -17, 18, -18].map((step) => leeks[me].cell + step);
    results.push(...[...cells, ...cells, ...cells].map((cell) => ask(["useChipOnCell", 18, cell]).result));
  };
  await play([sparker, sparker]);
  const [plain, critical] = [1, 2].map((code) => results.filter((result) => result === code).length);
  expect(plain + critical).toBe(384);
  expect(Math.abs(critical - 38.4)).toBeLessThan(18);
});

test("a replay that breaks the rules, or ends early, has no score", async () => {
  const { replay } = await play(house("Rusher", "Tactician"));
  const rescore = (moves) => () => game.rescore({ ...replay, moves });
  expect(rescore([["walk", 306], ...replay.moves])).toThrow("Move 1 of the replay is illegal.");
  expect(rescore([["use", 45, 306, 0, 0], ...replay.moves])).toThrow("Move 1 of the replay is illegal.");
  expect(rescore(replay.moves.slice(0, -1))).toThrow("ends before the game does");
});

test("each move of a duel is drawn, and the last tells who won", async () => {
  const { replay } = await play(house("Rusher", "Tactician"));
  const film = draw(replay, ["A", "B"]);
  const frames = replay.moves.map((_, move) => film.frame(move + 1, 0));
  expect(JSON.stringify(frames)).not.toMatch(/NaN|undefined|null/);
  expect(frames.at(-1).caption).toMatch(/^Round \d+: B .*\. A loses \d+ life\. B wins\.$/);
  expect(film.text(replay.moves.length)).toMatch(/A: A, 0 of \d+ life/);
});

test.each(["Tactician", "Surveyor"])("%s beats Rusher in at least 70 of 100 games", async (name) => {
  expect(await winRate(game, [name, "Rusher"], 100)).toBeGreaterThanOrEqual(0.7);
});

test("on a small budget, the danger-map bots stop mapping in time to act", async () => {
  for (const seed of ["one", "two", "three"]) {
    const options = { operations: 45_000 };
    const { outcome, replay } = await playHere(game, house("Tactician", "Surveyor"), { seed, options });
    expect(replay.moves).not.toContainEqual(["end", "operations"]);
    expect(outcome.scores).toContain(1);
  }
});
