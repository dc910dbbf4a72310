import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { descendantsOf, liveProcesses } from "@hilltop/sandbox/testing";
import pg from "pg";
import { expect, onTestFinished, test } from "vitest";
import { chaser, filler, firstStep, signer, wanderer } from "./support/bots.ts";
import { arenaOf, clientOf, driverOf } from "./support/client.ts";
import { longAgo } from "./support/course.ts";
import { freshDatabase } from "./support/database.ts";
import { desk, hilltop, scratchFolder } from "./support/processes.ts";

async function databaseEnv() {
  const { databaseUrl, redisUrl, close } = await freshDatabase();
  onTestFinished(close);
  return { DATABASE_URL: databaseUrl, REDIS_URL: redisUrl };
}

async function startContest(server) {
  const arena = await server.arena({ gamesPerMatch: 5 });
  for (const bot of [wanderer, firstStep, chaser, signer, filler]) await arena.submit(bot);
  return arena;
}

/** Kills a process once a match is done and others aren't, and checks that it leaves nothing behind. */
async function killMidway(process, server, arena) {
  const progress = () => server.admin.get(`${arena.path}/progress`);
  await expect.poll(async () => (await progress()).matchesDone).toBeGreaterThan(0);
  const children = descendantsOf(process.pid).map(({ pid }) => pid);
  expect([children.length > 0, (await progress()).settled]).toEqual([true, false]);
  await process.kill("SIGKILL");
  await expect.poll(() => liveProcesses().filter(({ pid }) => children.includes(pid))).toEqual([]);
}

async function expectUndisturbed(server, arena) {
  const undisturbed = await startContest(server);
  await Promise.all([arena.settled(), undisturbed.settled()]);
  expect(await arena.results()).toEqual(await undisturbed.results());
  expect(await arena.matches()).toMatchObject(Array(6).fill({ games: 5 }));
}

test.skipIf(process.env.TEST_DATABASE_URL)("kill -9 of the embedded server loses nothing", async () => {
  const env = { HILLTOP_DATA_DIR: scratchFolder() };
  const first = hilltop(["serve"], env);
  const server = driverOf(await first.address());
  expect(await hilltop(["serve"], env).ended).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(env.HILLTOP_DATA_DIR),
  });
  const { slug, path } = await startContest(server);
  await killMidway(first, server, { path });

  const second = hilltop(["serve"], env);
  const url = await second.address();
  await expectUndisturbed(driverOf(url), arenaOf(url, slug));
  expect(await second.kill("SIGINT")).toMatchObject({ code: 0, stderr: "" });
});

test.skipIf(process.env.TEST_DATABASE_URL)(
  "a match that kills its server ends as blocked, and takes no other along",
  async () => {
    const gameOf = (id, deed) => ({
      source: `import { defineGame } from "hilltop/game";
      export default defineGame({ id: "${id}", format: "solo", roles: [{ id: "player", better: "higher" }], fatalFaults: [],
        async referee({ seats }) {
          for (let turn = 0; turn < 10; turn++) { await seats[0].ask(null, Number); await new Promise((wake) => setTimeout(wake, 100)); }
          ${deed}
          return { scores: [1] };
        } });`,
    });
    const { folder } = desk({
      "games/deadly.ts": gameOf("deadly", 'process.kill(process.ppid, "SIGKILL");'),
      "games/harmless.ts": gameOf("harmless", ""),
    });
    const env = {
      HILLTOP_DATA_DIR: join(folder, "data"),
      HILLTOP_GAMES_DIR: join(folder, "games"),
      HILLTOP_WORKER_SLOTS: "2",
    };
    let process = hilltop(["serve"], env);
    const server = driverOf(await process.address());
    const [harmless, deadly] = [
      await server.arena({ gamesPerMatch: 3 }, "harmless"),
      await server.arena({}, "deadly"),
    ];
    for (const arena of [harmless, deadly])
      await arena.submit({ name: "One", language: "js", source: "export default () => 1;" });
    for (let deaths = 0; deaths < 5; deaths++) {
      await process.ended;
      process = hilltop(["serve"], env);
    }
    const url = await process.address();
    await arenaOf(url, harmless.slug).settled();
    await expect
      .poll(async () => (await driverOf(url).admin.get("/v1/queue/blocked")).items)
      .toMatchObject([
        {
          kind: "match",
          arena: deadly.slug,
          failures: 5,
          reason: expect.stringContaining("stopped answering"),
        },
      ]);
  },
  // It starts six servers, with pauses between them that double.
  240_000,
);

test("a worker that is killed in mid-bracket changes no result", async () => {
  const env = await databaseEnv();
  const [api, doomed] = [hilltop(["api"], env), hilltop(["worker"], env)];
  const server = driverOf(await api.address());
  await expect.poll(async () => (await server.admin.get("/v1/workers")).items).toHaveLength(1);
  const startCup = async () => {
    const arena = await server.arena({ format: "double-knockout", gamesPerMatch: 1 }, "leek-duel");
    const source =
      "const takeTurn = () => { const foe = getNearestEnemy(); setWeapon(getWeapons()[0]); moveToward(foe); useWeapon(foe); };";
    for (const name of ["A", "B", "C"]) await arena.submit({ name, language: "js", source });
    await server.admin.patch(arena.path, { settings: { closesAt: longAgo() } });
    return arena;
  };
  const resultsOf = async ({ path, board }) => {
    await expect.poll(async () => (await server.admin.get(path)).final).toBe(true);
    return JSON.stringify([await server.admin.get(`${path}/bracket`), (await board("player")).items]).replace(
      /[\da-f-]{36}|"previousRank":\w+/g,
      "",
    );
  };
  const disturbed = await startCup();
  await killMidway(doomed, server, disturbed);
  hilltop(["worker"], env);
  expect(await resultsOf(disturbed)).toBe(await resultsOf(await startCup()));
});

test("a worker is killed during a match, and each match has one result", async () => {
  const env = await databaseEnv();
  const [api, doomed] = [hilltop(["api"], env), hilltop(["worker"], env)];
  const server = driverOf(await api.address());
  await doomed.prints(/worker is ready/);
  const arena = await startContest(server);
  await killMidway(doomed, server, arena);

  const survivor = hilltop(["worker"], env);
  await expectUndisturbed(server, arena);
  for (const process of [survivor, api]) expect((await process.kill("SIGTERM")).code).toBe(0);
});

test("a new server makes its admin token once, and plays the demo", async () => {
  const env = {
    ...(await databaseEnv()),
    HILLTOP_DATA_DIR: scratchFolder(),
    HILLTOP_ADMIN_TOKEN: "",
    HILLTOP_DEMO: "1",
  };
  for (const _start of ["first", "second"]) {
    const process = hilltop(["serve"], env);
    const token = await process.prints(/Admin token +(\S+)/);
    const file = join(env.HILLTOP_DATA_DIR, "admin-token");
    expect([readFileSync(file, "utf8").trim(), statSync(file).mode & 0o777]).toEqual([token, 0o600]);
    const admin = clientOf(await process.address(), token);
    expect(await admin.get("/v1/arenas/demo")).toMatchObject({ bots: 15, settings: { seed: "demo" } });
    await process.prints(/\d+\/\d+ matches/);
    expect((await process.kill("SIGINT")).code).toBe(0);
  }
});

test("migrate is safe to repeat, and refuses a newer schema", async () => {
  const env = await databaseEnv();
  expect(await hilltop(["migrate"], env).ended).toMatchObject({
    code: 0,
    stdout: "The database is up to date.\n",
  });
  const client = new pg.Client(env.DATABASE_URL);
  await client.connect();
  await client.query("insert into migrations (name, run_on) values ('9999_future', now())");
  await client.end();
  expect(await hilltop(["migrate"], env).ended).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("newer Hilltop"),
  });
});

test.each([
  [["serve"], { PORT: "http" }, "PORT"],
  [["serve"], { HILLTOP_SIGNUP: "closed" }, "HILLTOP_SIGNUP"],
  [["serve"], { HILLTOP_PUBLIC_URL: 'https://example.org/a"b' }, "HILLTOP_PUBLIC_URL: must look like"],
  [["serve"], { HILLTOP_CORS_ORIGINS: "https://example.org/page" }, "HILLTOP_CORS_ORIGINS: must look like"],
  [["serve"], { HILLTOP_DATABASE_CONNECTIONS: "4" }, "HILLTOP_DATABASE_CONNECTIONS"],
  [["worker"], {}, "Set DATABASE_URL"],
])("%s with %o names the cause", async (args, env, cause) => {
  expect(await hilltop(args, env).ended).toMatchObject({ code: 1, stderr: expect.stringContaining(cause) });
});
