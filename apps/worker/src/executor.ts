import { setTimeout as sleep } from "node:timers/promises";
import * as store from "@hilltop/store";
import { Semaphore } from "async-mutex";
import { type Context, type Job, MAX_FAILURES, slotMbOf } from "./context.ts";
import { buildVersion } from "./jobs/build.ts";
import { playChallenge } from "./jobs/challenge.ts";
import { deliverWebhook } from "./jobs/deliver.ts";
import { beginHandGame } from "./jobs/hand.ts";
import { playRankedMatch } from "./jobs/match.ts";
import { reviseArena } from "./jobs/revise.ts";
import { playTry } from "./jobs/try.ts";
import { needsSlot } from "./queues.ts";
import { changesContest } from "./relay.ts";

const JOBS: Record<store.TaskKind, Job> = {
  build: buildVersion,
  match: playRankedMatch,
  revise: reviseArena,
  deliver: deliverWebhook,
  try: playTry,
  hand: beginHandGame,
  challenge: playChallenge,
};

const OUTAGE_POLL_MS = 250;

interface Run {
  abort: AbortController;
  done: Promise<void>;
}

/** Runs the jobs that BullMQ hands to this worker, and keeps their tasks' rows up to date. */
export class Executor {
  readonly #context: Context;
  readonly #runs = new Map<store.Ticket, Run>();
  /** BullMQ never gives us more jobs than slots. This is only so that one task can take several. */
  readonly #slots: Semaphore;
  readonly #shutdown = new AbortController();
  #stopping = false;

  constructor(context: Context) {
    this.#context = context;
    this.#slots = new Semaphore(context.profile.slots);
  }

  get freeSlots(): number {
    return this.#slots.getValue();
  }

  /** Rejects if the job should be retried. `onRationed` is called if the task counts toward its user's share. */
  async run(ticket: store.Ticket, onRationed: () => void): Promise<void> {
    const abort = new AbortController();
    const start = () => this.#startAndRun(ticket, abort.signal, onRationed);
    const weight = this.#slotsFor(ticket);
    const running = needsSlot(ticket.kind) ? this.#slots.runExclusive(start, weight) : start();
    const done = running.finally(() => this.#runs.delete(ticket));
    this.#runs.set(ticket, { abort, done });
    await done;
  }

  /** Stops work whose result nobody wants any more, such as the matches of a cancelled rerun. */
  async stopUnwanted(): Promise<void> {
    const runs = [...this.#runs];
    if (runs.length === 0) return;
    const owed = await store.owedTasks(
      this.#context.db,
      runs.map(([{ id }]) => id),
    );
    for (const [{ id }, { abort }] of runs) if (!owed.has(id)) abort.abort();
  }

  /** Gives running tasks `graceMs` to finish, and hands the rest back. */
  async drain(graceMs: number): Promise<void> {
    this.#stopping = true;
    const runs = [...this.#runs.values()];
    const deadline = setTimeout(() => {
      for (const { abort } of runs) abort.abort();
      this.#shutdown.abort();
    }, graceMs);
    await Promise.allSettled(runs.map(({ done }) => done));
    clearTimeout(deadline);
  }

  /** Each slot has an equal part of the worker's memory. A game that may need more than there is runs alone. */
  #slotsFor({ alone, memoryMb = 0 }: store.Ticket): number {
    const { slots } = this.#context;
    return alone ? slots : Math.min(slots, Math.max(1, Math.ceil(memoryMb / slotMbOf(this.#context))));
  }

  async #startAndRun(ticket: store.Ticket, signal: AbortSignal, onRationed: () => void): Promise<void> {
    // The relay will find the job missing, and add it again.
    if (this.#stopping) return;
    const { db, log, metrics, timing } = this.#context;
    const task = await outlastOutage(() => store.startTask(db, ticket), signal);
    if (!task || task.isRationed) onRationed();
    if (!task) return;
    log.debug({ task: task.id, starts: task.starts, kind: task.kind }, "Took a task");
    const stopTimer = metrics.taskSeconds.startTimer({ kind: task.kind });
    try {
      if (task.wasAbandoned) throw new Error("The worker that had this task stopped answering.");
      await JOBS[task.kind](this.#context, task, signal, this.#shutdown.signal);
      // A match knows which of its bots was slow, and sees to this itself.
      const isLong = 1000 * stopTimer() > 2 * timing.jobMs && task.kind !== "match";
      if (isLong && task.userId)
        await db.transaction().execute((tx) => store.rationUser(tx, task.userId as string));
    } catch (error) {
      if (signal.aborted || this.#stopping) return outlastOutage(() => store.handBack(db, task), signal);
      if (await outlastOutage(() => this.#recordFailure(task, error), signal)) throw error;
    }
  }

  /** Returns whether BullMQ should retry this job. */
  async #recordFailure(task: store.StartedTask, error: unknown): Promise<boolean> {
    const { db, log, metrics, timing } = this.#context;
    const isLast = task.failures + 1 >= MAX_FAILURES;
    const reason = error instanceof Error ? error.message : String(error);
    const isOurs = await db.transaction().execute(async (tx) => {
      if (isLast && changesContest(task))
        await store.requestRevision(tx, (await store.lockArena(tx, task.arenaId)).id);
      return store.failTask(tx, task, reason, isLast ? null : timing.retryMs * 2 ** task.failures);
    });
    if (!isOurs) return false;
    metrics.taskFailures.inc({ kind: task.kind });
    const details = { err: error, task: task.id, kind: task.kind };
    if (isLast) log.error(details, "A task is blocked");
    else log.warn(details, "A task failed, and will be retried");
    return !isLast && !task.wasAbandoned;
  }
}

/** Holds on to the job while the database is away. Otherwise every job in Redis would be taken and fail. */
async function outlastOutage<Result>(query: () => Promise<Result>, signal: AbortSignal): Promise<Result> {
  for (;;) {
    const isLast = signal.aborted;
    try {
      return await query();
    } catch (error) {
      if (isLast || !store.isOutage(error as Error)) throw error;
      await sleep(OUTAGE_POLL_MS);
    }
  }
}
