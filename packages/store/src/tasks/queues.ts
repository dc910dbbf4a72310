import { createPostgresBackend, type Job, Queue, Worker } from "bullmq";
import type { Ticket } from "./lifecycle.ts";

/** BullMQ's largest priority. */
const LAST_PRIORITY = 2 ** 21 - 1;

export interface QueueConnection {
  databaseUrl: string;
  redisUrl: string | undefined;
  /** Keeps installations apart that share a Redis. */
  prefix: string;
}

export interface LaneOptions {
  name: string;
  concurrency: number;
  lockMs: number;
  run(ticket: Ticket, priority: number): Promise<void>;
  onError(error: Error): void;
}

/** One BullMQ queue, and this process's consumer of it. */
export interface Lane {
  name: string;
  add(tasks: readonly (Ticket & { kind: string; priority: number })[]): Promise<void>;
  /** Takes no more jobs, and doesn't wait for those that run. */
  pause(): Promise<void>;
  close(): Promise<void>;
}

export function openLane(connection: QueueConnection, options: LaneOptions): Lane {
  const { queue, worker } = connectLane(connection, options);
  queue.on("error", options.onError);
  worker.on("error", options.onError);
  return {
    name: options.name,
    async add(tasks) {
      await queue.addBulk(
        tasks.map(({ id, attempt, kind, priority }) => ({
          name: kind,
          data: { id, attempt },
          opts: {
            jobId: `task-${id}-${attempt}`,
            priority: Math.min(priority, LAST_PRIORITY),
            removeOnComplete: true,
            removeOnFail: true,
          },
        })),
      );
    },
    pause: () => worker.pause(true),
    async close() {
      await worker.close(true);
      await queue.close();
    },
  };
}

function connectLane({ databaseUrl, redisUrl, prefix }: QueueConnection, { name, ...options }: LaneOptions) {
  const process = (job: Pick<Job<Ticket>, "data" | "priority">) => options.run(job.data, job.priority);
  const consuming = {
    concurrency: options.concurrency,
    lockDuration: options.lockMs,
    stalledInterval: options.lockMs,
  };
  if (redisUrl) {
    const shared = { connection: { url: redisUrl }, prefix };
    return { queue: new Queue(name, shared), worker: new Worker(name, process, { ...shared, ...consuming }) };
  }
  const shared = { connection: { connectionString: databaseUrl, max: 2 } };
  return {
    queue: new Queue(name, shared, createPostgresBackend),
    worker: new Worker(name, process, { ...shared, ...consuming }, createPostgresBackend),
  };
}
