import { hash, randomUUID } from "node:crypto";
import { hostname } from "node:os";
import { LIMITS } from "@hilltop/contract";
import { Tables } from "@hilltop/match";
import { abilitiesOf, jailStatus, type LanguageReport } from "@hilltop/sandbox";
import * as store from "@hilltop/store";
import { LRUCache } from "lru-cache";
import { tendClosingArenas } from "./contest.ts";
import { type Context, slotMbOf, type Timing, type WorkerOptions } from "./context.ts";
import { Executor } from "./executor.ts";
import { startLoop } from "./loop.ts";
import type { Metrics } from "./metrics.ts";
import { openQueues } from "./queues.ts";
import { resendLostJobs, sendTasks, tendStrandedTasks } from "./relay.ts";

const DEFAULT_TIMING: Timing = { lockMs: 15_000, retryMs: 1000, jobMs: 4000, handIdleMs: LIMITS.handIdleMs };
/** The relay is woken by a notification, and polls only in case that was lost. */
const RELAY_MS = 500;
const PROGRAM_CACHE_BYTES = 160 * 2 ** 20;
const CLOSING_MS = 1000;
const TIDY_MS = 60_000;

export interface RunningWorker {
  profile: store.WorkerProfile;
  /** Gives running tasks `graceMs` to finish, and hands the rest back. */
  stop(graceMs?: number): Promise<void>;
}

/** Takes the work that these languages allow. */
export async function startWorkerWith(
  options: WorkerOptions,
  languages: LanguageReport[],
  metrics: Metrics,
): Promise<RunningWorker> {
  const { db, databaseUrl, log, slots } = options;
  const timing = { ...DEFAULT_TIMING, ...options.timing };
  const tables = new Tables(slots, { slotMb: slotMbOf(options) });
  const profile = await describeThisWorker(options, languages);
  const programs: Context["programs"] = new LRUCache({
    maxSize: PROGRAM_CACHE_BYTES,
    sizeCalculation: ({ artefact }) => artefact.length + 1,
    fetchMethod: (id) => store.loadProgram(db, id),
    ignoreFetchAbort: true,
  });
  const context: Context = { ...options, timing, tables, programs, profile, metrics, handGames: new Map() };
  // An outage gives the same error many times a second.
  const logged = new LRUCache<string, true>({ max: 100, ttl: 60_000 });
  const onError = (err: Error): void => {
    if (logged.has(`${err.stack}`)) return;
    logged.set(`${err.stack}`, true);
    log.warn({ err }, "The database or the queue is not answering");
  };
  const executor = new Executor(context);
  await store.markWorkerSeen(db, profile);

  let hasOtherKinds = false;
  // The end of a job may leave room in a share, or a slot for a task that waits with another kind of worker.
  const run = (ticket: store.Ticket): Promise<void> => {
    let mayFreeOthers = hasOtherKinds;
    return executor
      .run(ticket, () => (mayFreeOthers = true))
      .finally(() => (ticket.kind === "deliver" ? webhookRelay.wake() : mayFreeOthers && relay.wake()));
  };
  const prefix = `hilltop-${await store.installationKey(db)}`;
  const queues = await openQueues(context, prefix, run, onError);

  const send = async (): Promise<void> => {
    await sendTasks(context, queues);
    if (hasOtherKinds && executor.freeSlots > 0)
      await queues.add(await store.takeOverTasks(db, profile, executor.freeSlots));
  };
  let queueFailure: string | null = null;
  const checkQueues = async (): Promise<void> => {
    queueFailure = await queues.failure();
  };
  const beat = async (): Promise<void> => {
    await store.markWorkerSeen(db, profile, queueFailure);
    await executor.stopUnwanted();
  };
  const tend = async (): Promise<void> => {
    const workers = await store.liveWorkers(db);
    hasOtherKinds = workers.some(({ kind }) => kind !== profile.kind);
    await tendStrandedTasks(context, [profile, ...workers]);
    await store.failBlockedTries(db);
    await store.failBlockedChallenges(db);
    await store.tendHandGames(db);
  };
  const tidy = async (): Promise<void> => {
    await store.removeSilentWorkers(db);
    await store.forgetOldTries(db);
    await store.pruneReplays(db, options.replayMb * 2 ** 20);
    if (options.keptRevisions !== undefined) await store.pruneRevisions(db, options.keptRevisions);
    if (options.keptTournaments !== undefined) await store.pruneTournaments(db, options.keptTournaments);
    await store.dropReplacedBuilds(db);
    await store.forgetUnusedEvents(db);
    await store.forgetOldCredentials(db);
    await store.forgetOldIdempotencyKeys(db);
  };
  const relay = startLoop(RELAY_MS, send, onError);
  const sendDeliveries = async () => queues.add(await store.takeDeliveries(db, profile));
  const webhookRelay = startLoop(RELAY_MS, sendDeliveries, onError);
  const sweep = startLoop(timing.lockMs / 4, () => resendLostJobs(context, queues), onError);
  const check = startLoop(timing.lockMs / 8, checkQueues, onError);
  const upkeep = [
    startLoop(timing.lockMs / 8, beat, onError),
    startLoop(timing.lockMs / 8, tend, onError),
    startLoop(CLOSING_MS, () => tendClosingArenas(context), onError),
    startLoop(TIDY_MS, tidy, onError),
  ];
  const listener = store.listen(databaseUrl, "tasks", (kind) =>
    (kind === "deliver" ? webhookRelay : relay).wake(),
  );

  return {
    profile,
    async stop(graceMs = 0) {
      // These wait for as long as Redis is away, so we don't wait for them.
      for (const loop of [relay, webhookRelay, sweep, check]) void loop.stop();
      await Promise.all([queues.pause(), executor.drain(graceMs)]);
      for (const stop of context.handGames.keys()) stop.abort();
      await Promise.all(context.handGames.values());
      await Promise.all([tables.close(), listener.close(), ...upkeep.map((loop) => loop.stop())]);
      await store.removeWorker(db, profile.id).catch(onError);
      await queues.close();
    },
  };
}

async function describeThisWorker({ slots, ...options }: WorkerOptions, languages: LanguageReport[]) {
  const games = [...options.games.keys()].sort();
  const kind = hash("sha256", JSON.stringify([games, abilitiesOf(languages)])).slice(0, 12);
  const name = `${hostname()}:${process.pid}`;
  return { id: randomUUID(), name, slots, jailed: (await jailStatus()).available, languages, games, kind };
}
