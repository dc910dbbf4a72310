// A long match makes way for other work between two games, and keeps the games that it has played.
import { gunzipSync, gzipSync } from "node:zlib";
import type { GameRecord } from "@hilltop/match";
import { sql } from "kysely";
import type { Db, Tx } from "../db/connect.ts";
import { type Task, type Ticket, waitingAgain } from "./lifecycle.ts";
import { SLOW_PRIORITY } from "./priority.ts";

/** Puts a version's matches after all other entrants' work. They keep their order among the slow. */
export async function markSlow(tx: Tx, arenaId: number, versionId: number): Promise<void> {
  await sql`
    update tasks set priority = priority + ${SLOW_PRIORITY}, queued_at = null,
      -- A waiting task's job has its old priority, and becomes void.
      attempt = attempt + (lease_until is null)::integer
    from matches
    where matches.id = match_id and tasks.arena_id = ${arenaId} and priority < ${SLOW_PRIORITY}
      and ${versionId} = any(version_ids)
  `.execute(tx);
}

/** Whether work in one of these lanes is waiting that should go before this task. */
export async function hasWorkAhead(db: Db, { id }: Task, lanes: readonly string[]): Promise<boolean> {
  const { rows } = await sql`
    select from tasks
    where lane = any(${lanes}::text[]) and not blocked and lease_until is null and due_at <= now()
      and priority < (select priority from tasks where id = ${id})
    limit 1
  `.execute(db);
  return rows.length > 0;
}

/** Hands the task back with these games, unless it is no longer ours. */
export async function pauseMatch(
  tx: Tx,
  { id, attempt }: Ticket,
  games: readonly GameRecord[],
): Promise<void> {
  const { numUpdatedRows } = await tx
    .updateTable("tasks")
    .set(waitingAgain)
    .where((where) => where.and({ id, attempt }))
    .executeTakeFirst();
  if (numUpdatedRows === 0n || !games[0]) return;
  const content = gzipSync(JSON.stringify(games), { level: 1 });
  await tx.insertInto("matchParts").values({ taskId: id, firstGame: games[0].number, content }).execute();
}

export async function gamesSoFar(db: Db, { id, attempt }: Ticket): Promise<GameRecord[]> {
  if (attempt === 0) return [];
  const parts = await db
    .selectFrom("matchParts")
    .select("content")
    .where("taskId", "=", id)
    .orderBy("firstGame")
    .execute();
  return parts.flatMap(({ content }): GameRecord[] => JSON.parse(gunzipSync(content).toString()));
}
