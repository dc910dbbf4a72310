import { join } from "node:path";
import { expect, test } from "vitest";
import { arenaOf, driverOf } from "./support/client.ts";
import { expectUndisturbed, killMidway, startContest } from "./support/crashes.ts";
import { desk, hilltop, scratchFolder } from "./support/processes.ts";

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
