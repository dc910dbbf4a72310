// What a fault acts on, and how it waits until there is work in flight to hit.
import type { Random } from "@hilltop/games";
import * as store from "@hilltop/store";
import { sql } from "kysely";
import { AWKWARD_NAME } from "../awkward.ts";
import type { Server } from "../servers.ts";
import type { Cluster, Member } from "./cluster.ts";
import type { Entrants } from "./entrants.ts";
import { eventually } from "./promises.ts";
import type { Receiver } from "./receiver.ts";

export interface Scene {
  cluster: Cluster;
  entrants: Entrants;
  receiver: Receiver;
  postgres: Server;
  redis: Server;
  db: store.Db;
  arenaId: number;
  random: Random;
}

/** All tasks but those that the awkward entrant has caused, which never run out. */
export const tasksIn = ({ db }: Scene): Promise<store.Task[]> =>
  db
    .selectFrom("tasks")
    .selectAll()
    .where(sql<boolean>`arena_id not in (select id from arenas where slug like 'awkward-%')`)
    .where(sql<boolean>`not exists (
      select from deliveries join webhooks on webhooks.id = webhook_id join users on users.id = owner_id
      where deliveries.id = delivery_id and name = ${AWKWARD_NAME})`)
    .execute();

export const isRunningMatch = ({ kind, running }: store.Task): boolean => kind === "match" && running;

/** Keeps the workers in work until `probe` finds what it looks for. */
export function feedUntil<Found>(
  scene: Scene,
  what: string,
  probe: (tasks: store.Task[]) => Found | Promise<Found>,
) {
  return eventually("inFlight", what, async () => {
    const wereWaiting = scene.entrants.areWaiting;
    const tasks = await tasksIn(scene);
    const found = await probe(tasks);
    const isMoreComing = tasks.some(
      ({ kind, running }) => kind === "build" || (kind === "match" && !running),
    );
    if (!found && !wereWaiting && !isMoreComing) scene.entrants.submit();
    return found;
  });
}

/** The tasks that a worker has logged as taken, and that that nobody has started since. */
export function heldBy({ log }: Member, tasks: readonly store.Task[]): store.Task[] {
  const hasTaken = ({ id, starts }: store.Task) =>
    log.some((line) => line.includes(`"task":${id},"starts":${starts},`));
  return tasks.filter((task) => task.running && hasTaken(task));
}

/** Freezes a worker, and makes sure afterwards that it is in the middle of such a task. */
export function freezeAtWork(scene: Scene, what: string, fits: (task: store.Task) => boolean) {
  return feedUntil(scene, what, async (tasks) => {
    const worker = scene.cluster.serving("worker").find((each) => heldBy(each, tasks).some(fits));
    if (!worker) return undefined;
    worker.child.kill("SIGSTOP");
    const task = heldBy(worker, await tasksIn(scene)).find(fits);
    if (!task) worker.child.kill("SIGCONT");
    return task && { worker, task };
  });
}

/** Every transaction that changes the contest waits meanwhile, which lets a fault hit one. */
export function withArenaLocked<Result>(
  { db, arenaId }: Scene,
  work: () => Promise<Result>,
): Promise<Result> {
  return db.transaction().execute(async (tx) => {
    await store.lockArena(tx, arenaId);
    return work();
  });
}

export async function waitsForLock({ db }: Scene, { name }: Member): Promise<boolean> {
  const waiting = sql`select from pg_stat_activity where application_name = ${name} and wait_event_type = 'Lock'`;
  return (await waiting.execute(db)).rows.length > 0;
}
