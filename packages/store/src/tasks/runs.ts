// What a worker writes down about a task that BullMQ has handed to it. Each start is counted, and only the worker that
// made the latest may hand the task back or fail it.
import { sql } from "kysely";
import { anyOf, type Db, fromNow, type Tx } from "../db/connect.ts";
import { notify } from "../db/notifications.ts";
import type { Task } from "./add.ts";

/** What a job carries. */
export type Ticket = Pick<Task, "id" | "sends" | "kind" | "alone" | "memoryMb">;

export type StartedTask = Task & { wasAbandoned: boolean; isRationed: boolean };

/** Undefined if the job is void, because its task is done or has a newer job. */
export async function startTask(db: Db, { id, sends }: Ticket) {
  const { rows } = await sql<StartedTask>`
    with old as (select id, running from tasks where id = ${id} and sends = ${sends} and sent_to is not null for no key update)
    update tasks set running = true, starts = starts + 1 from old where tasks.id = old.id
    returning tasks.*, old.running as was_abandoned,
      exists (select from users where users.id = user_id and slow_until > now()) as is_rationed
  `.execute(db);
  return rows[0];
}

/** Those of these tasks whose result is still wanted. */
export async function owedTasks(db: Db, ids: readonly number[]): Promise<Set<number>> {
  const rows = await db.selectFrom("tasks").select("id").where("id", "=", anyOf(ids)).execute();
  return new Set(rows.map(({ id }) => id));
}

/** True for exactly one caller, who must store the result in the same transaction. */
export async function finishTask(tx: Tx, { id }: Task): Promise<boolean> {
  const { numDeletedRows } = await tx.deleteFrom("tasks").where("id", "=", id).executeTakeFirst();
  return numDeletedRows > 0n;
}

/** Asks for a new job, without counting a failure. It may be due later, or need other languages. */
export async function handBack(
  db: Db,
  task: Task,
  { delayMs = 0, languages = task.languages } = {},
): Promise<void> {
  await db
    .updateTable("tasks")
    .set({ running: false, sentTo: null, dueAt: fromNow(delayMs), languages })
    .where((where) => where.and({ id: task.id, starts: task.starts }))
    .execute();
  await notify(db, "tasks");
}

/**
 * With `retryMs` the task is retried: by its job, or by a new one if it must now run alone. With null it is blocked.
 * Returns false if the task isn't ours any more.
 */
export async function failTask(
  db: Db,
  task: StartedTask,
  reason: string,
  retryMs: number | null,
): Promise<boolean> {
  const { numUpdatedRows } = await db
    .updateTable("tasks")
    .set({
      running: false,
      failures: task.failures + 1,
      ...(task.wasAbandoned && { alone: true, sentTo: null }),
      lastError: reason.replaceAll("\0", "\uFFFD").slice(0, 2000).toWellFormed(),
      ...(retryMs === null ? { blocked: true, sentTo: null } : { dueAt: fromNow(retryMs) }),
    })
    .where((where) => where.and({ id: task.id, starts: task.starts }))
    .executeTakeFirst();
  return numUpdatedRows > 0n;
}
