// A stranded task is blocked without having failed: it only lacks a worker.
import { sql } from "kysely";
import type { Db } from "../db/connect.ts";

/** Returns the arenas of the tasks that it blocked. */
export async function strandTasks(db: Db, lane: string, reason: string): Promise<Set<number>> {
  const { rows } = await sql<{ arenaId: number }>`
    update tasks set blocked = true, failures = 0, last_error = ${reason}, attempt = attempt + 1, queued_at = null
    where id in (select id from tasks where lane = ${lane} and not blocked and lease_until is null for update skip locked)
    returning arena_id
  `.execute(db);
  return new Set(rows.map(({ arenaId }) => arenaId));
}

export async function freeStrandedTasks(db: Db, lanes: readonly string[]): Promise<void> {
  await sql`
    update tasks set blocked = false
    where id in (select id from tasks where blocked and failures = 0 and lane = any(${lanes}) for update skip locked)
  `.execute(db);
}
