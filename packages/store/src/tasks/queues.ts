import { createPostgresBackend, DEFAULT_SCHEMA, type Job, Queue, Worker } from "bullmq";
import pg from "pg";
import type { DueTask, Ticket } from "./lifecycle.ts";

/** BullMQ's largest priority. */
const LAST_PRIORITY = 2 ** 21 - 1;

/** Each lane's consumer keeps one more for itself, to listen on. */
const SHARED_CONNECTIONS = 3;

export interface QueueOptions {
  databaseUrl: string;
  redisUrl: string | undefined;
  /** Keeps installations apart that share a Redis. */
  prefix: string;
  lockMs: number;
  onError(error: Error): void;
}

export interface Lane {
  name: string;
  concurrency: number;
  run(ticket: Ticket, priority: number): Promise<void>;
}

/** A BullMQ queue for each lane, with this process's consumer of it. */
export interface Queues {
  add(tasks: readonly DueTask[]): Promise<void>;
  /** Takes no more jobs, and doesn't wait for those that run. */
  pause(): Promise<void>;
  close(): Promise<void>;
}

export function openQueues(lanes: readonly Lane[], options: QueueOptions): Queues {
  const { databaseUrl, redisUrl, prefix, lockMs, onError } = options;
  // It connects only when it is used.
  const pool = new pg.Pool({
    connectionString: databaseUrl,
    options: `-c search_path=${DEFAULT_SCHEMA}`,
    max: lanes.length + SHARED_CONNECTIONS,
  });
  pool.setMaxListeners(2 * lanes.length + 1).on("error", onError);
  pool.on("connect", (client) => client.on("error", () => {}));

  const opened = lanes.map(({ name, concurrency, run }) => {
    const process = (job: Pick<Job<Ticket>, "data" | "priority">) => run(job.data, job.priority);
    const consuming = { concurrency, lockDuration: lockMs, stalledInterval: lockMs };
    const onRedis = { connection: { url: redisUrl }, prefix };
    const queue = redisUrl
      ? new Queue(name, onRedis)
      : new Queue(name, { connection: pool }, createPostgresBackend);
    const worker = redisUrl
      ? new Worker(name, process, { ...onRedis, ...consuming })
      : new Worker(name, process, { connection: pool, ...consuming }, createPostgresBackend);
    queue.on("error", onError);
    worker.on("error", onError);
    return { name, queue, worker };
  });

  return {
    async add(tasks) {
      for (const { name, queue } of opened) {
        const jobs = tasks.filter(({ lane }) => lane === name).map(jobOf);
        if (jobs.length > 0) await queue.addBulk(jobs);
      }
    },
    pause: async () => void (await Promise.all(opened.map(({ worker }) => worker.pause(true)))),
    async close() {
      await Promise.all(opened.flatMap(({ queue, worker }) => [worker.close(true), queue.close()]));
      await pool.end();
    },
  };
}

function jobOf({ id, attempt, kind, priority }: DueTask) {
  const jobId = `task-${id}-${attempt}`;
  const opts = {
    jobId,
    priority: Math.min(priority, LAST_PRIORITY),
    removeOnComplete: true,
    removeOnFail: true,
  };
  return { name: kind, data: { id, attempt }, opts };
}
