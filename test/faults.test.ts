// How faults that aren't fatal are scored, counted and shown.
import { builtInGames } from "@hilltop/games";
import { completeGame } from "@hilltop/games/own/complete";
import { expect, test } from "vitest";
import { allergic, cat, chaser, firstStep, signer, versionOf } from "./support/bots.ts";
import { startServer } from "./support/server.ts";

/** Each seat's score is the number that it returns. The games say nothing of forfeits. */
const saying = (id, format, better) =>
  completeGame(
    {
      ...{ id, format, roles: [{ id: "player", better }], fatalFaults: [] },
      referee: async ({ seats }) => ({
        scores: await Promise.all(seats.map((seat) => seat.ask(null, Number))),
      }),
    },
    { folder: new URL("./", import.meta.url) },
  );
const own = [saying("golf", "solo", "lower"), saying("pairs", "round-robin", "higher")];
const server = await startServer({
  games: new Map([...builtInGames, ...own.map((game) => [game.id, game])]),
});
const { admin } = server;
const js = (name, body) => ({ name, language: "js", source: `function takeTurn() {\n${body}\n}` });
const THROW = 'throw new Error("Oops");';

async function arenaWith(bots, settings, game?) {
  const arena = await server.arena(settings, game);
  const ids = [];
  for (const bot of bots) ids.push(await arena.submit(bot));
  await arena.settled();
  const renew = async (bot) => {
    await admin.post(`/v1/bots/${ids[0]}/versions`, versionOf(bot));
    await arena.settled();
    return admin.get(`/v1/bots/${ids[0]}`);
  };
  return { ...arena, ids, renew };
}

test("with forfeits, a version that always throws doesn't replace a working one", async () => {
  const arena = await arenaWith([firstStep, chaser], { onFault: "forfeit" });
  expect(await arena.renew(cat("", THROW))).toMatchObject({
    status: "rejected",
    rankedVersion: 1,
    problem: { line: 2 },
  });
  expect(await arena.scores("cat")).toEqual([["First step", 63]]);
});

test("nor does it in a game that has no trial", async () => {
  const arena = await arenaWith([js("A", "return 5;"), js("B", "return 7;")], {}, "pairs");
  expect(await arena.renew(js("", THROW))).toMatchObject({
    status: "rejected",
    rankedVersion: 1,
    problem: { message: "Error: Oops" },
  });
  expect(await arena.scores("player")).toEqual([
    ["B", 7],
    ["A", 5],
  ]);
  await admin.delete(`/v1/bots/${arena.ids[0]}/versions/2`);
  expect(await arena.renew(js("", "return 9;"))).toMatchObject({ status: "ranked", version: 3 });
});

test("a ranked version shows how many faults it had, and the first", async () => {
  const arena = await arenaWith([allergic, chaser, signer], { onFault: "forfeit" });
  const bot = await admin.get(`/v1/bots/${arena.ids[0]}`);
  expect(bot).toMatchObject({ status: "ranked", faults: 2, problem: { kind: "illegal-move" } });
  expect((await admin.get(bot.problem.replay)).seats[0].fault).toMatchObject({ kind: "illegal-move" });
  expect((await arena.board("cat")).items).toMatchObject([{ faults: 2, games: 4 }]);
  expect((await arena.board("catcher")).items).toMatchObject([{ faults: 0 }, { faults: 0 }]);

  await admin.delete(`/v1/bots/${arena.ids[2]}`);
  await arena.settled();
  expect(await admin.get(`/v1/bots/${arena.ids[0]}`)).toMatchObject({ faults: 0, problem: null });
});

test("where a game gives no score for a forfeit, the bot ranks last and its opponents lose nothing", async () => {
  const golf = await arenaWith(
    [js("Thrower", THROW), js("Good", "return 3;"), js("Poor", "return 9;")],
    {},
    "golf",
  );
  expect((await golf.board("player")).items).toMatchObject([
    { name: "Good" },
    { name: "Poor" },
    { name: "Thrower", rank: 3, faults: 2 },
  ]);
  const pairs = await arenaWith(
    [js("Thrower", THROW), js("Good", "return 8;"), js("Poor", "return -4;")],
    {},
    "pairs",
  );
  expect(await pairs.scores("player")).toEqual([
    ["Good", 8],
    ["Poor", -4],
    ["Thrower", 0],
  ]);
});

test.each([
  ["javascript", "\nif (getTurn() === 2) missing();"],
  ["python", "\nif getTurn() == 2: missing()"],
  ["lua", "\nif getTurn() == 2 then missing() end"],
])("a duel bot's uncaught error in %s shows on its version and in a try", async (language, source) => {
  const settings = { gamesPerMatch: 1, gamesPerBot: 2, options: { rounds: 3 } };
  const arena = await arenaWith([{ name: "Typo", language, source }, js("Idle", "")], settings, "leek-duel");
  const problem = { kind: "error", message: expect.stringContaining("missing"), line: 2 };
  expect(await admin.get(`/v1/bots/${arena.ids[0]}`)).toMatchObject({ status: "ranked", faults: 2, problem });
  const { id } = await admin.post(`${arena.path}/tries`, { language, source, games: 2 });
  await expect
    .poll(() => admin.get(`/v1/tries/${id}`))
    .toMatchObject({ status: "finished", faults: 2, problem });
});

test("one game a match measures no interval, and the row says so", async () => {
  const [one, two] = [
    await arenaWith([firstStep, chaser], { gamesPerMatch: 1 }),
    await arenaWith([firstStep, chaser], {}),
  ];
  expect([...(await one.board("cat")).items, ...(await two.board("cat")).items]).toMatchObject([
    { measured: false },
    { measured: true },
  ]);
  expect(await one.board("cat", "?format=markdown")).toContain("| 63.00 |  | 63.00 |");
  expect(await one.board("cat", "?format=csv")).toMatch(
    /tiebreak,faults,measured,mean,wins\n.*,0,false,63,0.5\n/,
  );
});
