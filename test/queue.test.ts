import * as store from "@hilltop/store";
import { afterEach, describe, expect, test } from "vitest";
import { chaser, firstStep, versionOf, wanderer } from "./support/bots.ts";
import { hookedGames, startServer } from "./support/server.ts";

const { games, hooks } = hookedGames();
const timing = { lockMs: 2000, retryMs: 1, jobMs: 0 };
const server = await startServer({
  games,
  hasWorker: false,
  slots: 1,
  timing,
  shortcuts: { sideBySide: false },
});
const { admin, db } = server;

let workers = [];
const addWorker = async (changes = {}) => workers[workers.push(await server.addWorker(changes)) - 1];
afterEach(async () => {
  hooks.beforeGame = async () => {};
  await Promise.all(workers.map(({ stop }) => stop()));
  workers = [];
});

/** Holds up each game for which `fits` is true, until `release` is called. */
function holdGames(fits = (_count) => true) {
  const { promise, resolve } = Promise.withResolvers();
  const held = { started: 0, waiting: 0, release: resolve };
  hooks.beforeGame = async () => {
    if (!fits(++held.started)) return;
    held.waiting++;
    await promise;
  };
  return held;
}

async function arenaWith(bots, settings = {}, user = admin) {
  const arena = await server.arena(settings);
  for (const bot of bots) await arena.submit(bot, user);
  return arena;
}

async function scoresOf(arena) {
  await arena.settled();
  const [{ id }] = await arena.matches();
  return (await admin.get(`/v1/matches/${id}`)).bots[0].scores;
}

describe("a long match", () => {
  const IN_ONE_JOB = { timing: { ...timing, jobMs: 600_000 } };

  test.each([
    ["to its end", "", 8],
    ["up to its first fatal fault", "if (turn === 1 && Math.floor(10 * Math.random()) === 5) throw 1;", 4],
  ])("is spread over the workers, and gives the same games %s", async (_name, deed, length) => {
    const bots = [{ ...wanderer, source: wanderer.source.replace("turn++;", `turn++; ${deed}`) }, chaser];
    const alone = await addWorker(IN_ONE_JOB);
    const expected = await scoresOf(await arenaWith(bots, { gamesPerMatch: 8 }));
    expect(expected).toHaveLength(length);
    await alone.stop();

    await Promise.all([addWorker(), addWorker()]);
    // The second game ends last, so the later ones are stored before it.
    const held = holdGames((count) => count === 2);
    const arena = await arenaWith(bots, { gamesPerMatch: 8 });
    await expect
      .poll(async () => (await admin.get("/v1/queue")).items)
      .toContainEqual({ kind: "match", waiting: 0, running: 1, blocked: 0 });
    await expect.poll(() => held.started).toBeGreaterThanOrEqual(length);
    held.release();
    expect(await scoresOf(arena)).toEqual(expected);
    expect(await db.selectFrom("matchParts").selectAll().execute()).toEqual([]);
  });

  test("plays no finished game again when its worker goes", async () => {
    const first = await addWorker();
    const held = holdGames((count) => count === 4);
    const arena = await arenaWith([wanderer, chaser], { gamesPerMatch: 6 });
    await expect.poll(() => held.waiting).toBe(1);
    const stopped = first.stop();
    await addWorker();
    await expect.poll(() => held.started).toBeGreaterThanOrEqual(6);
    held.release();
    await stopped;
    expect([(await scoresOf(arena)).length, held.started]).toEqual([6, 7]);
  });
});

test.each([
  ["of its own kind", []],
  ["of another kind", ["lua"]],
])("a try never waits on a busy worker while one %s is idle", async (_name, without) => {
  await addWorker();
  const arena = await arenaWith([firstStep, chaser]);
  await arena.settled();
  const opponent = (await arena.board("catcher")).items[0].botId;
  const held = holdGames((count) => count === 1);
  await arena.submit(wanderer);
  await expect.poll(() => held.waiting).toBe(1);
  await addWorker({ without });
  for (let count = 0; count < 4; count++) {
    const { id } = await admin.post(`${arena.path}/tries`, {
      role: "cat",
      opponent,
      ...versionOf(firstStep),
    });
    await expect.poll(async () => (await admin.get(`/v1/tries/${id}`)).status).toBe("finished");
  }
  held.release();
  await arena.settled();
});

test("work that no worker can do is blocked with the cause, until one can", async () => {
  const able = await addWorker();
  const arena = await server.arena();
  await able.stop();
  await store.markWorkerSeen(db, able.profile);
  const id = await arena.submit({
    name: "Moon",
    role: "cat",
    language: "lua",
    source: "function take_turn() end",
  });
  await store.removeWorker(db, able.profile.id);

  await addWorker({ without: ["lua"] });
  await expect
    .poll(async () => (await admin.get("/v1/queue/blocked")).items)
    .toMatchObject([
      { kind: "build", failures: 0, reason: expect.stringContaining("No running worker has lua") },
    ]);
  await addWorker();
  await arena.settled();
  expect(await admin.get(`/v1/bots/${id}`)).toMatchObject({ status: "playing" });
});

test("a task whose job has been lost gets another", async () => {
  const { profile, stop } = await addWorker();
  const arena = await server.arena();
  await stop();
  await store.markWorkerSeen(db, profile);
  for (const bot of [firstStep, chaser]) await arena.submit(bot);
  expect(await store.takeUnsentTasks(db, profile, 10)).toHaveLength(2);
  await store.removeWorker(db, profile.id);
  await addWorker();
  expect(await scoresOf(arena)).toHaveLength(2);
});

test("users take turns by the time that their work takes, and not by the number of jobs", async () => {
  const [slow, quick] = [await server.signUp(), await server.signUp()];
  const arena = await store.findArena(db, { slug: (await server.arena()).slug });
  const order = await db.transaction().execute(async (tx) => {
    const matchId = await store.addUnrankedMatch(tx, arena.id);
    const tasks = (count, { id: userId }, ms) =>
      Array(count).fill({
        matchId,
        languages: [],
        firstGame: 1,
        lastGame: 1,
        memoryMb: 0,
        payer: { userId, cost: store.costOf(ms) },
      });
    await store.addMatchTasks(tx, arena.id, tasks(3, slow, 1000));
    await store.addMatchTasks(tx, arena.id, tasks(8, quick, 250));
    const rows = await tx.selectFrom("tasks").select("userId").orderBy("priority").orderBy("id").execute();
    await tx.deleteFrom("matches").where("id", "=", matchId).execute();
    return rows.map(({ userId }) => (userId === slow.id ? "S" : "q")).join("");
  });
  expect(order).toBe("SqqqSqqqqSq");
});
