import type { BlockedTask, Page, PageQuery, QueueDepth } from "@hilltop/contract";
import { sql } from "kysely";
import { type Db, fromNow } from "../db/connect.ts";
import { notify } from "../db/notifications.ts";
import { pageByOffset } from "../db/paging.ts";
import { NotFound } from "../errors.ts";

/** Whether a build or a match is still owed. An idle match isn't. */
export async function hasContestWork(db: Db, arenaId: number) {
  const { rows } = await sql`
    select from tasks where arena_id = ${arenaId} and kind in ('build', 'match')
      and not exists (select from matches where matches.id = match_id and is_idle) limit 1
  `.execute(db);
  return rows.length > 0;
}

export function queueDepths(db: Db): Promise<QueueDepth[]> {
  return db
    .selectFrom("tasks")
    .select([
      "kind",
      sql<number>`count(*) filter (where not blocked and not running)`.as("waiting"),
      sql<number>`count(*) filter (where running)`.as("running"),
      sql<number>`count(*) filter (where blocked)`.as("blocked"),
    ])
    .groupBy("kind")
    .orderBy("kind")
    .execute();
}

export function listBlockedTasks(db: Db, page: PageQuery): Promise<Page<BlockedTask>> {
  const query = db
    .selectFrom("tasks")
    .innerJoin("arenas", "arenas.id", "tasks.arenaId")
    .leftJoin("matches", "matches.id", "tasks.matchId")
    .select(["tasks.id", "kind", "slug as arena", "lastError", "failures", "tasks.createdAt"])
    .select(
      sql<string[]>`array(
        select name from bots join versions on versions.bot_id = bots.id
        where versions.id = any(matches.version_ids || tasks.version_id) order by role
      )`.as("bots"),
    )
    .where("blocked", "=", true)
    .orderBy("tasks.id");
  return pageByOffset(query, page, ({ lastError, createdAt, ...task }) => ({
    ...task,
    reason: lastError ?? "",
    createdAt: createdAt.toISOString(),
  }));
}

/** Gives one blocked task, or all of them, a new round of attempts. Returns how many. */
export async function retryBlockedTasks(db: Db, id?: number): Promise<number> {
  const { numUpdatedRows } = await db
    .updateTable("tasks")
    .set({ blocked: false, failures: 0, dueAt: fromNow(0) })
    .where((where) => where.and(id === undefined ? { blocked: true } : { blocked: true, id }))
    .executeTakeFirst();
  if (id !== undefined && numUpdatedRows === 0n) throw new NotFound("There is no such blocked task.");
  await notify(db, "tasks");
  return Number(numUpdatedRows);
}

export async function countBuilds(db: Db, userId: string): Promise<number> {
  const builds = await db
    .selectFrom("tasks")
    .select("id")
    .where("userId", "=", userId)
    .where("kind", "=", "build")
    .execute();
  return builds.length;
}
