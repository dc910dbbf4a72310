import { setTimeout as sleep } from "node:timers/promises";
import { ping } from "@hilltop/store";
import { Redis } from "ioredis";
import { eventually } from "../promises.ts";
import type { Mishap } from "../receiver.ts";
import { feedUntil, isRunningMatch, type Scene } from "../scene.ts";

/** A match is running, and the job of another task is in Redis. */
const untilQueued = (scene: Scene) =>
  feedUntil(
    scene,
    "a running match and a queued task",
    (tasks) => tasks.some(isRunningMatch) && tasks.some(({ sentTo, running }) => sentTo && !running),
  );

const outage =
  ({ entrants, random }: Scene) =>
  async (): Promise<void> => {
    entrants.submit();
    await sleep(random.int(100, 2000));
  };

export async function restartPostgres(scene: Scene): Promise<void> {
  // A process that finds no database as it starts ends, for its supervisor to start it again.
  await scene.cluster.whole();
  await untilQueued(scene);
  scene.entrants.submit();
  await sleep(scene.random.int(0, 20));
  await scene.postgres.restart(outage(scene));
  await eventually("progress", "Postgres", () =>
    ping(scene.db).then(
      () => true,
      () => false,
    ),
  );
}

export async function restartRedis(scene: Scene): Promise<void> {
  await untilQueued(scene);
  await scene.redis.restart(outage(scene));
}

export async function flushRedis(scene: Scene): Promise<void> {
  const redis = new Redis(scene.redis.url);
  try {
    await untilQueued(scene);
    await redis.flushall();
  } finally {
    redis.disconnect();
  }
}

const MISHAPS: Mishap[] = [
  (response) => response.writeHead(500).end(),
  (response) => response.writeHead(503, { "retry-after": "1" }).end(),
  (response) => response.destroy(),
  (response) => setTimeout(() => response.destroy(), 1000),
];

/** It goes on failing into the next faults. */
export async function failReceiver(scene: Scene): Promise<void> {
  const { mishaps } = scene.receiver;
  mishaps.push(...scene.random.shuffle(MISHAPS));
  await feedUntil(scene, "an event for the receiver to fail", () => mishaps.length < MISHAPS.length);
}
