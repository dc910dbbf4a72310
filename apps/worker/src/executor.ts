import { setTimeout as sleep } from "node:timers/promises";
import * as store from "@hilltop/store";
import type { Context, Job } from "./context.ts";
import { buildVersion } from "./jobs/build.ts";
import { deliverWebhook } from "./jobs/deliver.ts";
import { playRankedMatch } from "./jobs/match.ts";
import { reviseArena } from "./jobs/revise.ts";
import { playTry } from "./jobs/try.ts";

const JOBS: Record<store.TaskKind, Job> = {
  build: buildVersion,
  match: playRankedMatch,
  revise: reviseArena,
  deliver: deliverWebhook,
  try: playTry,
};

const OUTAGE_POLL_MS = 250;

/** Runs the tasks that the queues hand to this worker, and holds their leases meanwhile. */
export class Executor {
  readonly #context: Context;
  readonly #running = new Map<store.Ticket, { abort: AbortController; done: Promise<void> }>();
  #stopping = false;

  constructor(context: Context) {
    this.#context = context;
  }

  async run(ticket: store.Ticket): Promise<void> {
    if (this.#stopping) return;
    const abort = new AbortController();
    const done = this.#leaseAndRun(ticket, abort.signal).finally(() => this.#running.delete(ticket));
    this.#running.set(ticket, { abort, done });
    await done;
  }

  /** Also stops work that is no longer wanted, such as the matches of a cancelled rerun. */
  async renewLeases(): Promise<void> {
    const tickets = [...this.#running.keys()];
    if (tickets.length === 0) return;
    const wanted = await store.renewLeases(this.#context.db, tickets, this.#context.timing.leaseMs);
    for (const ticket of tickets) {
      if (!wanted.has(ticket.id)) this.#running.get(ticket)?.abort.abort();
    }
  }

  /** Gives running tasks `graceMs` to finish, and hands the rest back. */
  async drain(graceMs: number): Promise<void> {
    this.#stopping = true;
    const running = [...this.#running.values()];
    const deadline = setTimeout(() => {
      for (const { abort } of running) abort.abort();
    }, graceMs);
    await Promise.allSettled(running.map(({ done }) => done));
    clearTimeout(deadline);
  }

  async #leaseAndRun(ticket: store.Ticket, signal: AbortSignal): Promise<void> {
    const { db, log, metrics, timing } = this.#context;
    const task = await store.leaseTask(db, ticket, timing.leaseMs);
    if (!task) return;
    log.debug({ task: task.id, attempt: task.attempt, kind: task.kind }, "Took a task");
    const stopTimer = metrics.taskSeconds.startTimer({ kind: task.kind });
    try {
      await JOBS[task.kind](this.#context, task, signal);
      stopTimer();
    } catch (error) {
      await this.#giveUp(task, error, signal);
    }
  }

  /** Waits out an outage of the database, or the task would stay leased to nobody. */
  async #giveUp(task: store.Task, cause: unknown, signal: AbortSignal): Promise<void> {
    for (;;) {
      try {
        if (signal.aborted || this.#stopping) return await store.postponeTask(this.#context.db, task, 0);
        return await recordFailure(this.#context, task, cause);
      } catch (error) {
        if (signal.aborted || !store.isOutage(error as Error)) throw error;
        await sleep(OUTAGE_POLL_MS);
      }
    }
  }
}

export async function recordFailure(context: Context, ticket: store.Ticket, error: unknown): Promise<void> {
  const { db, log, metrics, timing } = context;
  const reason = error instanceof Error ? error.message : String(error);
  const task = await store.failTask(db, ticket, reason, timing.retryMs);
  if (!task) return;
  metrics.taskFailures.inc({ kind: task.kind });
  const details = { err: error, task: task.id, kind: task.kind };
  if (!task.blocked) return log.warn(details, "A task failed, and will be retried");
  log.error(details, "A task is blocked");
  // Newcomers that were waiting for it may now go ahead.
  if (task.kind !== "match" && task.kind !== "build") return;
  await db.transaction().execute(async (tx) => store.unsettle(tx, await store.lockArena(tx, task.arenaId)));
}
