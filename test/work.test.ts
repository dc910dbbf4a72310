import { beforeEach, expect, test } from "vitest";
import { cat, catcher, chaser, filler, firstStep, ruleScore, STEP, versionOf } from "./support/bots.ts";
import { hookedGames, startServer } from "./support/server.ts";

const { games, hooks } = hookedGames();
const LOCK_MS = 2000;
const server = await startServer({ games, timing: { lockMs: LOCK_MS, retryMs: 1 } });
const { admin, stranger } = server;

beforeEach(() => {
  hooks.beforeGame = async () => {};
});

/** Holds up the next game that starts, until it is released. */
function holdNextGame() {
  const [started, released] = [Promise.withResolvers(), Promise.withResolvers()];
  const held = { started: started.promise, release: released.resolve, games: 0 };
  hooks.beforeGame = async () => {
    if (++held.games > 1) return;
    started.resolve();
    await released.promise;
  };
  return held;
}

test("both bots throw on their first move, and the arena settles", async () => {
  const arena = await server.arena();
  await arena.submit(cat("Thrower", "throw 1;"));
  const id = await arena.submit(catcher("Thrower", "throw 2;"));
  await arena.settled();
  expect(await stranger.get(`/v1/bots/${id}`)).toMatchObject({
    status: "disqualified",
    problem: { kind: "error" },
  });
  expect([await arena.matches(), await arena.results()]).toMatchObject([[{ games: 1 }], []]);
});

test("a match that outlasts the queue's lock is played once", async () => {
  const [arena, held] = [await server.arena(), holdNextGame()];
  for (const bot of [firstStep, chaser]) await arena.submit(bot);
  await held.started;
  const seenAt = async () => Date.parse((await admin.get("/v1/workers")).items[0].seenAt);
  await expect.poll(seenAt).toBeGreaterThan((await seenAt()) + 2 * LOCK_MS);
  held.release();
  await arena.settled();
  expect([held.games, await arena.matches()]).toMatchObject([2, [{ games: 2 }]]);
});

test("late results of version 1 never touch version 2", async () => {
  const [arena, held] = [await server.arena(), holdNextGame()];
  const id = await arena.submit(cat("Improving", "throw 1;"));
  await arena.submit(chaser);
  await held.started;
  const second = cat("", STEP.replace("find", "findLast"));
  await admin.post(`/v1/bots/${id}/versions`, versionOf(second));
  await expect.poll(async () => (await stranger.get(`/v1/bots/${id}`)).status).toBe("ranked");

  held.release();
  await expect.poll(async () => (await admin.get("/v1/queue")).items).toEqual([]);
  expect(await stranger.get(`/v1/bots/${id}`)).toMatchObject({ version: 2, status: "ranked", problem: null });
  expect((await stranger.get(`/v1/bots/${id}/versions/1`)).status).toBe("replaced");
  expect((await arena.board("cat")).items).toMatchObject([
    { version: 2, games: 2, score: ruleScore(second, chaser) },
  ]);
});

test("a fault of ours blocks the work, blames no bot, and can be retried", async () => {
  const arena = await server.arena();
  for (const bot of [firstStep, chaser]) await arena.submit(bot);
  await arena.settled();

  hooks.beforeGame = () => Promise.reject(new Error("The referee is ill\0"));
  const id = await arena.submit(filler);
  const blocked = async () => (await admin.get("/v1/queue/blocked")).items;
  await expect.poll(blocked).toMatchObject([{ kind: "match", bots: ["First step", "Filler"], failures: 5 }]);
  expect((await blocked())[0].reason).toContain("The referee is ill");
  expect(await stranger.get(`/v1/bots/${id}`)).toMatchObject({ status: "playing", problem: null });
  const tournament = `/v1/tournaments/${(await admin.get(arena.path)).liveTournamentId}`;
  expect(await stranger.get(tournament)).toMatchObject({ status: "blocked" });
  expect(await stranger.get(tournament)).not.toHaveProperty("blockedReason");

  hooks.beforeGame = async () => {};
  await arena.submit({ ...firstStep, name: "Later" });
  await expect.poll(async () => (await arena.board("cat")).items).toMatchObject([{ games: 2 }, { games: 2 }]);
  expect((await arena.board("cat")).settled).toBe(false);

  expect(await admin.post("/v1/queue/blocked/retry")).toEqual({ retried: 1 });
  await arena.settled();
  expect((await arena.board("cat")).items).toMatchObject([{ games: 4 }, { games: 4 }]);
});
