import { randomUUID } from "node:crypto";
import { hostname } from "node:os";
import type { Games } from "@hilltop/games";
import { BotPool, checkLanguages, jailStatus } from "@hilltop/sandbox";
import * as store from "@hilltop/store";
import type { Logger } from "pino";
import type { Registry } from "prom-client";
import type { Context, Timing } from "./context.ts";
import { Executor, recordFailure } from "./executor.ts";
import { startLoop } from "./loop.ts";
import { makeMetrics } from "./metrics.ts";
import { Slots } from "./slots.ts";
import { tendStrandedTasks } from "./stranded.ts";

const DEFAULT_TIMING: Timing = { leaseMs: 15_000, retryMs: 1000, sliceMs: 5000 };
const RESTING_BOTS_PER_SLOT = 8;
const RECONCILE_MS = 500;
const TIDY_MS = 60_000;

export interface WorkerOptions {
  db: store.Db;
  databaseUrl: string;
  redisUrl: string | undefined;
  games: Games;
  log: Logger;
  registry: Registry;
  /** How many builds and matches run at once. */
  slots: number;
  /** Toolchains to leave unused. */
  without?: readonly string[];
  allowPrivateWebhooks: boolean;
  /** Also those that are sure to repeat the first. */
  playsEveryGame?: boolean;
  /** The room for replays that aren't notable. */
  replayMb: number;
  timing?: Partial<Timing>;
}

export interface RunningWorker {
  profile: store.WorkerProfile;
  /** Gives running tasks `graceMs` to finish, and hands the rest back. */
  stop(graceMs?: number): Promise<void>;
}

export async function startWorker(options: WorkerOptions): Promise<RunningWorker> {
  const { db, databaseUrl, redisUrl, log, slots } = options;
  const timing = { ...DEFAULT_TIMING, ...options.timing };
  const pool = new BotPool(RESTING_BOTS_PER_SLOT * slots);
  const profile = await describeThisWorker(options);
  const metrics = makeMetrics(options.registry);
  const context: Context = {
    ...options,
    timing,
    pool,
    slots: new Slots(slots),
    metrics,
    lanes: store.sandboxLanes(profile.languages),
  };
  const onError = (err: Error): void => log.warn({ err }, "The database or the queue is not answering");
  const executor = new Executor(context);
  await store.markWorkerSeen(db, profile);

  const run = (ticket: store.Ticket) => executor.run(ticket).catch(onError).finally(reconciler.wake);
  const runInSlot = (ticket: store.Ticket, priority: number) =>
    context.slots.use(priority, () => run(ticket));
  const lanes: store.Lane[] = [
    ...context.lanes.map((name) => ({ name, concurrency: slots, run: runInSlot })),
    { name: store.REVISION_LANE, concurrency: 2, run },
    { name: store.WEBHOOK_LANE, concurrency: 16, run },
  ];
  const prefix = `hilltop-${await store.installationKey(db)}`;
  const queues = store.openQueues(lanes, { databaseUrl, redisUrl, prefix, lockMs: timing.leaseMs, onError });

  const reconcile = async (): Promise<void> => {
    const due = await store.takeDueTasks(
      db,
      lanes.map(({ name }) => name),
    );
    // Not awaited: while Redis is away this waits, and what is lost is added again anyway.
    queues.add(due).catch(onError);
  };
  const beat = async (): Promise<void> => {
    await executor.renewLeases();
    await store.markWorkerSeen(db, profile);
    await tendStrandedTasks(db);
    await store.failBlockedTries(db);
    for (const ticket of await store.findAbandonedTasks(db)) {
      await recordFailure(context, ticket, new Error("The worker that had this task stopped answering."));
    }
  };
  const tidy = async (): Promise<void> => {
    await store.removeSilentWorkers(db);
    await store.forgetOldTries(db);
    await store.pruneReplays(db, options.replayMb * 2 ** 20);
    await store.forgetOldIdempotencyKeys(db);
  };
  const reconciler = startLoop(RECONCILE_MS, reconcile, onError);
  const upkeep = [startLoop(timing.leaseMs / 8, beat, onError), startLoop(TIDY_MS, tidy, onError)];
  const listener = store.listen(databaseUrl, "tasks", reconciler.wake);

  return {
    profile,
    async stop(graceMs = 0) {
      await Promise.all([reconciler.stop(), queues.pause(), executor.drain(graceMs)]);
      await Promise.all([pool.close(), listener.close(), ...upkeep.map((loop) => loop.stop())]);
      await store.removeWorker(db, profile.id).catch(onError);
      await queues.close();
    },
  };
}

async function describeThisWorker({ slots, without = [] }: WorkerOptions): Promise<store.WorkerProfile> {
  const [jail, found] = await Promise.all([jailStatus(), checkLanguages()]);
  const off = { available: false, hint: "The host has turned it off with HILLTOP_WITHOUT." };
  const languages = found.map((language) =>
    without.includes(language.id) ? { ...language, ...off } : language,
  );
  return { id: randomUUID(), name: `${hostname()}:${process.pid}`, slots, jailed: jail.available, languages };
}
