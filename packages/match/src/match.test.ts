import { SandboxError } from "@hilltop/sandbox";
import { programOf, runnersOf } from "@hilltop/sandbox/testing";
import { afterEach, expect, test } from "vitest";
import { dialectOf } from "./dialect.ts";
import { buildHouseBot, gameSeed, playMatch, playTrial, RefereeError } from "./index.ts";
import { resultsOf } from "./outcome.ts";
import { botOf, DROP, game, STEP, settings } from "./testing.ts";

const [cat, catcher] = await Promise.all([botOf(STEP), botOf(DROP)]);
const match = { game, players: [cat, catcher], settings: { ...settings, gamesPerMatch: 3 }, seed: "s" };
const replays = (records) => records.map(({ replay }) => replay);

afterEach(() => expect(runnersOf(process.pid)).toEqual([]));

test("a match follows from its seed", async () => {
  const seen = [];
  const records = await playMatch({ ...match, onGame: (record) => seen.push(record) });
  expect(seen).toEqual(records);
  expect(records.map(({ number, seed }) => [number, seed])).toEqual(
    [1, 2, 3].map((n) => [n, gameSeed("s", n)]),
  );
  for (const { seats, replay } of records) expect(seats[0].score).toBe(replay.moves.length);
  expect(records[0].replay).not.toEqual(records[1].replay);
  expect(replays(await playMatch(match))).toEqual(replays(records));
  expect(replays(await playMatch({ ...match, seed: "t" }))).not.toEqual(replays(records));
});

test("a fatal fault ends the match, and a forfeit only its game", async () => {
  const players = [cat, await botOf("return [5, 5]")];
  expect(await playMatch({ ...match, players })).toHaveLength(1);
  const records = await playMatch({
    ...match,
    players,
    settings: { ...match.settings, onFault: "forfeit" },
  });
  expect(records.map(({ seats }) => [seats[1].score, seats[1].fault.fatal])).toEqual(
    Array(3).fill([239, false]),
  );
});

test("the first move has a longer allowance, and a later one doesn't", async () => {
  const slow = await botOf(`for (const end = Date.now() + 300; Date.now() < end; ); ${STEP}`);
  const [{ seats }] = await playMatch({ ...match, players: [slow, catcher] });
  expect(seats[0].fault).toMatchObject({ kind: "timeout", move: 3 });
});

test.each([0, 500])("an abort after %i ms ends a match", async (delay) => {
  const signal = AbortSignal.timeout(delay);
  const players = [await botOf("for (;;);"), catcher];
  const patient = { ...settings, moveCpuMs: 60_000 };
  await expect(playMatch({ ...match, players, settings: patient, signal })).rejects.toHaveProperty(
    "name",
    "TimeoutError",
  );
});

test("a killed process is our fault, even if the referee swallows the error", async () => {
  const referee = async ({ seats }) => {
    for (const { pid } of runnersOf(process.pid)) process.kill(pid, "SIGKILL");
    await seats[0].ask("", () => 0).catch(() => {});
    return { scores: [0, 0] };
  };
  await expect(playMatch({ ...match, game: { ...game, referee } })).rejects.toThrow(SandboxError);
});

test.each([
  ["throws", async () => null.score],
  ["throws in read", ({ seats }) => seats[1].ask(".".repeat(121), () => null.score)],
  ["scores NaN", async () => ({ scores: [Number.NaN, 0] })],
  ["misses a seat", async () => ({ scores: [1] })],
])("a referee that %s is a RefereeError", async (_, referee) => {
  await expect(playMatch({ ...match, game: { ...game, referee } })).rejects.toThrow(RefereeError);
});

test("a game waits for asks in flight, and its replay is safe to store", async () => {
  const players = await Promise.all([
    programOf("export default () => { throw 1 }"),
    programOf('export default () => { while (performance.now() < 100); return "a\\0" }'),
  ]);
  const referee = ({ seats, replay }) =>
    Promise.all(seats.map((seat) => seat.ask(0, (move) => replay.moves.push(move))));
  const [{ replay, seats }] = await playMatch({ ...match, players, game: { ...game, referee } });
  expect(seats[0].fault.message).toBe("Threw 1");
  expect(replay.moves).toEqual(["a\ufffd"]);
});

test("default ranks go by fault, score and tie-break, within each role", () => {
  const seats = ["cat", "cat", "cat", "cat", "catcher", "catcher"].map((role, index) => ({
    role,
    fault: index === 0 ? {} : null,
  }));
  const outcome = { scores: [9, 5, 5, 5, 1, 2], tiebreaks: [0, 1, 1, 2, 0, 0] };
  expect(resultsOf({ ...game, tiebreak: "lower" }, seats, outcome).map(({ rank }) => rank)).toEqual([
    4, 1, 1, 3, 1, 2,
  ]);
});

test("a program gets the game's protocol, or else lines of JSON", () => {
  const seat = { role: "cat", turn: 0 };
  expect(dialectOf(game, "program").write("C", seat)).toBe("cat 11\nC\n");
  expect(dialectOf({ ...game, protocol: undefined }, "program").write("C", seat)).toBe('"C"\n');
});

test("a trial meets each trial bot of the other role, and stops at the entrant's fault", async () => {
  const rivals = game.houseBots.filter(({ trial, role }) => trial && role === "catcher");
  expect(rivals.length).toBeGreaterThan(1);
  expect(await buildHouseBot(game, rivals[0])).toBe(await buildHouseBot(game, rivals[0]));
  const good = await playTrial({ game, role: "cat", program: cat, settings });
  expect(good.map(({ houseBots }) => houseBots)).toEqual(rivals.map((houseBot) => [null, houseBot]));
  const bad = await playTrial({ game, role: "cat", program: await botOf("return [0, 0]"), settings });
  expect(bad.map(({ game }) => game.seats[0].fault.kind)).toEqual(["illegal-move"]);
});
