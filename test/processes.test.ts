import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import pg from "pg";
import { expect, onTestFinished, test } from "vitest";
import { clientOf, driverOf } from "./support/client.ts";
import { longAgo } from "./support/course.ts";
import { expectUndisturbed, killMidway, startContest } from "./support/crashes.ts";
import { freshDatabase } from "./support/database.ts";
import { hilltop, scratchFolder } from "./support/processes.ts";

async function databaseEnv() {
  const { databaseUrl, redisUrl, close } = await freshDatabase();
  onTestFinished(close);
  return { DATABASE_URL: databaseUrl, REDIS_URL: redisUrl };
}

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
