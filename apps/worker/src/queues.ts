// BullMQ runs the work: priority, delays, retries, locks and stalled jobs are all its own. Each kind of worker has three
// queues, so that a revision or a webhook never waits for a slot.
import { setTimeout as sleep } from "node:timers/promises";
import type { SentTask, TaskKind, Ticket } from "@hilltop/store";
import { type Context, MAX_FAILURES } from "./context.ts";
import { onPostgres, onRedis, RETRY_MS } from "./queue-storage.ts";

type Lane = "games" | "revisions" | "webhooks";

const LANES: Record<TaskKind, Lane> = {
  build: "games",
  match: "games",
  try: "games",
  hand: "games",
  challenge: "games",
  revise: "revisions",
  deliver: "webhooks",
};

/** A delivery only waits on a socket, so there is room for many that hang. */
const DELIVERIES_AT_ONCE = 256;

const SILENCE_MS = 5000;

export const needsSlot = (kind: TaskKind): boolean => LANES[kind] === "games";

export type Queues = Awaited<ReturnType<typeof openQueues>>;

const jobIdOf = ({ id, sends }: SentTask): string => `task-${id}-${sends}`;

/**
 * Opens the queues of this kind of worker, and starts to give their jobs to `run`. If that rejects, BullMQ retries the
 * job. `prefix` names this installation.
 */
export async function openQueues(
  context: Context,
  prefix: string,
  run: (ticket: Ticket) => Promise<void>,
  onError: (error: Error) => void,
) {
  const { redisUrl, profile, slots, timing } = context;
  const storage = redisUrl ? await onRedis(redisUrl, prefix) : onPostgres(context, prefix);
  const lanes = Object.entries({ games: slots, revisions: 2, webhooks: DELIVERIES_AT_ONCE }).map(
    ([lane, concurrency]) => {
      const { queue, add, worker } = storage.open(`${lane}-${profile.kind}`, (job) => run(job.data), {
        concurrency,
        lockDuration: timing.lockMs,
        lockRenewTime: timing.lockMs / 4,
        stalledInterval: Math.ceil(timing.lockMs / 4),
        // The task's row counts a stall as a failure, and outlives Redis.
        maxStalledCount: MAX_FAILURES,
        runRetryDelay: RETRY_MS,
      });
      queue.on("error", onError);
      worker.on("error", onError);
      return { lane, queue, add, worker };
    },
  );

  const retries = { attempts: MAX_FAILURES, backoff: { type: "exponential", delay: timing.retryMs } };
  const usual = { ...retries, removeOnComplete: true, removeOnFail: true };
  const jobOf = (task: SentTask) => {
    const { priority, delayMs, ...data } = task;
    return { name: task.kind, data, opts: { ...usual, jobId: jobIdOf(task), priority, delay: delayMs } };
  };

  let refusal: string | null = null;
  let question: Promise<string | null> | undefined;

  return {
    /** Why the queues don't work, or null if they do. */
    async failure(): Promise<string | null> {
      // While Redis is away a question waits for its return, so no second one is asked.
      question ??= Promise.all(lanes.map(({ queue }) => queue.getWaitingCount()))
        .then(
          () => refusal,
          ({ message }) => message,
        )
        .finally(() => (question = undefined));
      return Promise.race([question, sleep(SILENCE_MS, "It doesn't answer.", { ref: false })]);
    },
    /** Adding a job that is there already does nothing. */
    async add(tasks: readonly SentTask[]): Promise<void> {
      for (const { lane, add } of lanes) {
        const jobs = tasks.filter((task) => LANES[task.kind] === lane).map(jobOf);
        if (jobs.length === 0) continue;
        await add(jobs).catch((error: Error) => {
          refusal = error.message;
          throw error;
        });
        refusal = null;
      }
    },
    /** Those of these tasks whose job is in no queue. */
    async missing(tasks: readonly SentTask[]): Promise<SentTask[]> {
      const ids = await Promise.all(
        (tasks.length > 0 ? lanes : []).map(({ queue }) =>
          queue.getRanges(["waiting", "prioritized", "delayed", "active"], 0, -1),
        ),
      );
      const present = new Set(ids.flat());
      const lost = tasks.filter((task) => !present.has(jobIdOf(task)));
      if (lost.length === 0) refusal = null;
      return lost;
    },
    /** Takes no more jobs, and doesn't wait for those that run. */
    pause: () => Promise.all(lanes.map(({ worker }) => worker.pause(true))),
    async close(): Promise<void> {
      await Promise.all(lanes.flatMap(({ queue, worker }) => [worker.close(true), queue.close()]));
      await storage.close();
    },
  };
}
