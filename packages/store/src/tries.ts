import { LIMITS, type Problem, Refusal, type User } from "@hilltop/contract";
import type { Source } from "@hilltop/sandbox";
import { type Selectable, sql } from "kysely";
import { type Db, fromNow, type Tx } from "./db/connect.ts";
import { notify } from "./db/notifications.ts";
import type { Tables } from "./db/tables.ts";
import { saveSource } from "./programs.ts";
import { buildLane } from "./tasks/lanes.ts";
import { URGENT_PRIORITY } from "./tasks/priority.ts";

const KEPT_MS = 24 * 3600 * 1000;

export type TryRow = Selectable<Tables["tries"]>;
export type TryPlan = Pick<TryRow, "arenaId" | "role" | "games" | "opponentVersionId" | "opponentHouseBot">;

export async function addTry(tx: Tx, user: User, source: Source, plan: TryPlan): Promise<TryRow> {
  if (!user.admin) await requireRoom(tx, user);
  const row = await tx
    .insertInto("tries")
    .values({ ...plan, ownerId: user.id, programId: await saveSource(tx, source) })
    .returningAll()
    .executeTakeFirstOrThrow();
  await tx
    .insertInto("tasks")
    .values({
      kind: "try",
      lane: buildLane(source.language),
      priority: URGENT_PRIORITY,
      arenaId: plan.arenaId,
      tryId: row.id,
    })
    .execute();
  await notify(tx, "tasks");
  return row;
}

/** Tries go ahead of all other work, so these limits hold across API processes. */
async function requireRoom(tx: Tx, user: User): Promise<void> {
  await tx.selectFrom("users").select("id").where("id", "=", user.id).forNoKeyUpdate().execute();
  const { running, recent } = await tx
    .selectFrom("tries")
    .select([
      sql<number>`count(*) filter (where status = 'running')`.as("running"),
      sql<number>`count(*) filter (where created_at > ${fromNow(-60_000)})`.as("recent"),
    ])
    .where("ownerId", "=", user.id)
    .executeTakeFirstOrThrow();
  if (running >= LIMITS.triesAtOnce)
    throw new Refusal(429, `You have ${running} tries running. Wait for one to finish.`);
  if (recent >= LIMITS.triesPerMinute) {
    throw new Refusal(429, `You may try ${LIMITS.triesPerMinute} times a minute. Wait a moment.`);
  }
}

export async function findTry(db: Db, id: string): Promise<TryRow> {
  const row = await db.selectFrom("tries").selectAll().where("id", "=", id).executeTakeFirst();
  if (!row) throw new Refusal(404, "There is no such try. They are kept for a day.");
  return row;
}

export async function finishTry(
  tx: Tx,
  id: string,
  problem: Problem | null,
  matchId: string | null,
): Promise<void> {
  await tx
    .updateTable("tries")
    .set({ status: "finished", problem: problem && JSON.stringify(problem), matchId })
    .where("id", "=", id)
    .execute();
}

/** Somebody is waiting for a try, so a blocked one fails and isn't left for the admin. */
export async function failBlockedTries(db: Db): Promise<void> {
  await sql`
    with given_up as (delete from tasks where kind = 'try' and blocked returning try_id)
    update tries set status = 'failed' where id in (select try_id from given_up)
  `.execute(db);
}

export async function forgetOldTries(db: Db): Promise<void> {
  await sql`
    with old as (delete from tries where created_at < ${fromNow(-KEPT_MS)} returning program_id, match_id),
      their_matches as (delete from matches where id in (select match_id from old))
    delete from programs where id in (select program_id from old)
  `.execute(db);
}
