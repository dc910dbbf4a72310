// A task waits, is queued, is leased by a worker, and is then finished, postponed or failed.
import { type Selectable, sql } from "kysely";
import { anyOf, type Db, fromNow, type Tx } from "../db/connect.ts";
import { notify } from "../db/notifications.ts";
import type { Tables } from "../db/tables.ts";

export type Task = Selectable<Tables["tasks"]>;
export type Ticket = Pick<Task, "id" | "attempt">;
export type DueTask = Ticket & Pick<Task, "kind" | "lane" | "priority">;

const MAX_FAILURES = 5;

/** A short queue keeps the order of work in Postgres, where newcomers can still get ahead. */
const QUEUE_LENGTH = 48;

/** A job that nobody has taken for this long may have been lost with its queue. Adding it again is harmless. */
const REQUEUE_MS = 5000;

export const waitingAgain = { attempt: sql<number>`attempt + 1`, leaseUntil: null, queuedAt: null };

/** Marks the tasks at the heads of these lanes that need a job, and returns them. */
export async function takeDueTasks(db: Db, lanes: readonly string[]): Promise<DueTask[]> {
  const { rows } = await sql<DueTask>`
    with head as (
      select id from unnest(${lanes}::text[]) as served, lateral (
        select id from tasks
        where lane = served and not blocked and lease_until is null and due_at <= now()
        order by priority, id limit ${QUEUE_LENGTH}
      ) as first
    ), due as (
      select id from tasks
      where id in (select id from head) and (queued_at is null or queued_at < ${fromNow(-REQUEUE_MS)})
      for update skip locked
    )
    update tasks set queued_at = now() where id in (select id from due)
    returning id, attempt, kind, lane, priority
  `.execute(db);
  return rows.sort((a, b) => a.id - b.id);
}

/** Undefined when the job is void: its task is done, taken, or has a newer job. */
export function leaseTask(db: Db, { id, attempt }: Ticket, leaseMs: number): Promise<Task | undefined> {
  return db
    .updateTable("tasks")
    .set({ leaseUntil: fromNow(leaseMs) })
    .where((where) => where.and({ id, attempt, blocked: false }))
    .where("leaseUntil", "is", null)
    .returningAll()
    .executeTakeFirst();
}

/**
 * Returns the ids of the tasks that still exist. Nobody wants the result of the others. Like the search for abandoned
 * tasks, it waits for no lock: one frozen worker must not cost the others their leases.
 */
export async function renewLeases(db: Db, tickets: readonly Ticket[], leaseMs: number): Promise<Set<number>> {
  for (const { id, attempt } of tickets) {
    await sql`
      update tasks set lease_until = ${fromNow(leaseMs)}
      where id = (
        select id from tasks where id = ${id} and attempt = ${attempt} and lease_until is not null
        for no key update skip locked
      )
    `.execute(db);
  }
  const ids = anyOf(tickets.map(({ id }) => id));
  const existing = await db.selectFrom("tasks").select("id").where("id", "=", ids).execute();
  return new Set(existing.map(({ id }) => id));
}

/** True for exactly one caller, who must store the result in the same transaction. */
export async function finishTask(tx: Tx, { id }: Ticket): Promise<boolean> {
  const { numDeletedRows } = await tx.deleteFrom("tasks").where("id", "=", id).executeTakeFirst();
  return numDeletedRows > 0n;
}

/** Hands a task back without counting a failure. */
export async function postponeTask(db: Db, { id, attempt }: Ticket, delayMs: number): Promise<void> {
  await db
    .updateTable("tasks")
    .set({ ...waitingAgain, dueAt: fromNow(delayMs) })
    .where((where) => where.and({ id, attempt }))
    .execute();
}

export async function moveTask(db: Db, { id, attempt }: Ticket, lane: string): Promise<void> {
  await db
    .updateTable("tasks")
    .set({ ...waitingAgain, lane })
    .where((where) => where.and({ id, attempt }))
    .execute();
}

/** Retries a fault of ours after 1, 2, 4 and 8 times `retryMs`, and then blocks the task. */
export async function failTask(
  db: Db,
  { id, attempt }: Ticket,
  reason: string,
  retryMs: number,
): Promise<Task | undefined> {
  const task = await db
    .updateTable("tasks")
    .set({
      ...waitingAgain,
      dueAt: sql`now() + make_interval(secs => ${retryMs / 1000} * 2 ^ least(failures, ${MAX_FAILURES}))`,
      failures: sql`failures + 1`,
      blocked: sql`failures + 1 >= ${MAX_FAILURES}`,
      lastError: reason.replaceAll("\0", "\uFFFD").slice(0, 2000).toWellFormed(),
    })
    .where((where) => where.and({ id, attempt }))
    .returningAll()
    .executeTakeFirst();
  if (task?.blocked) await notify(db, "arenas", String(task.arenaId));
  return task;
}

export function findAbandonedTasks(db: Db): Promise<Ticket[]> {
  return db
    .selectFrom("tasks")
    .select(["id", "attempt"])
    .where("leaseUntil", "<", fromNow(0))
    .forNoKeyUpdate()
    .skipLocked()
    .execute();
}

/** For a server that knows that no other worker can be running. */
export async function releaseAllTasks(db: Db): Promise<void> {
  await db
    .updateTable("tasks")
    .set(waitingAgain)
    .where((where) => where.or([where("leaseUntil", "is not", null), where("queuedAt", "is not", null)]))
    .execute();
}
