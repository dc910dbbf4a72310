import * as store from "@hilltop/store";
import { expect, onTestFinished, test } from "vitest";
import { missingServers, startPostgres } from "../servers.ts";
import { checkLogs } from "./checks/logs.ts";
import { runChaos } from "./run.ts";

const hint = missingServers();
if (hint && process.env.TEST_NO_SKIPS) throw new Error(hint);
if (hint) console.warn(`Skipping the tests of restarts. ${hint}`);

// One run for both, since starting its servers takes longer than its faults.
test.skipIf(hint)(
  "a tournament outlives restarts of Postgres and Redis; and SIGTERM drains a worker and an API",
  { timeout: 300_000 },
  async () => {
    const faults = ["restartPostgres", "restartRedis", "drainWorker", "drainApi"];
    const figures = await runChaos({ seed: 16, workers: 1, faults, hasGuest: false });
    expect(figures.resent).toBeGreaterThan(0);
  },
);

test.skipIf(hint)("the time for which Postgres was down is not a worker's silence", async () => {
  const postgres = await startPostgres();
  const db = store.connect(postgres.url, () => {});
  onTestFinished(() => db.destroy().finally(postgres.stop));
  await store.migrate(postgres.url);
  await store.markWorkerSeen(db, {
    id: crypto.randomUUID(),
    name: "old",
    slots: 1,
    jailed: true,
    languages: [],
    games: [],
    kind: "old",
  });
  await db
    .updateTable("workers")
    .set({ seenAt: store.fromNow(-3_600_000) })
    .execute();
  await postgres.restart();
  await store.removeSilentWorkers(db);
  expect(await store.liveWorkers(db)).toMatchObject([{ name: "old" }]);
  await store.removeSilentWorkers(db, 0);
  expect(await store.liveWorkers(db)).toEqual([]);
});

test.each([
  ['{"level":30,"time":1,"msg":"Bearer hush"}', "logged the token"],
  ["(node:1) Warning", "printed"],
])("the log line %s breaks a promise", (line, complaint) => {
  expect(() => checkLogs(new Map([["api", [line]]]), { "the token": "hush" })).toThrow(complaint);
});
