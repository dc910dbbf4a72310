import type { Access, Member, Page, PageQuery, StaffAction } from "@hilltop/contract";
import { type Insertable, sql } from "kysely";
import type { Db, Tx } from "./db/connect.ts";
import { notify } from "./db/notifications.ts";
import { pageByOffset } from "./db/paging.ts";
import type { Tables } from "./db/tables.ts";
import { NotFound } from "./errors.ts";

/** A user's place in an arena. */
export interface Place {
  access: Access;
  team: string | null;
  /** The latest extension of the user or a partner. */
  closesAt: Date | null;
}

export function findPlace(db: Db, arenaId: number, userId: string): Promise<Place | undefined> {
  return db
    .selectFrom("members")
    .select(["access", "team"])
    .select(
      sql<Date | null>`(
        select max(closes_at) from members partners
        where arena_id = members.arena_id and (user_id = members.user_id or team = members.team)
      )`.as("closesAt"),
    )
    .where((where) => where.and({ arenaId, userId }))
    .executeTakeFirst();
}

export async function listMembers(db: Db, arenaId: number): Promise<Member[]> {
  const rows = await db
    .selectFrom("members")
    .innerJoin("users", "users.id", "members.userId")
    .select(["userId", "name", "access", "team", "closesAt", "studentId", "email"])
    .where("arenaId", "=", arenaId)
    .orderBy("members.createdAt")
    .execute();
  return rows.map((row) => ({ ...row, closesAt: row.closesAt?.toISOString() ?? null }));
}

/**
 * Adds a member, or changes the fields that are given. Whoever joins a team brings their own bots into it. Whoever leaves one
 * leaves its bots there, unless nobody is left to have them. Returns whether a bot has changed hands.
 */
export async function saveMember(tx: Tx, member: Insertable<Tables["members"]>): Promise<boolean> {
  const { arenaId, userId, team } = member;
  const before = await findPlace(tx, arenaId, userId);
  await tx
    .insertInto("members")
    .values(member)
    .onConflict((conflict) => conflict.columns(["arenaId", "userId"]).doUpdateSet(member))
    .execute();
  await notify(tx, "arenas", String(arenaId));
  if (team === undefined || team === (before?.team ?? null)) return false;
  const { numAffectedRows } = await sql`
    update bots set team = ${team}, owner_id = ${userId} where arena_id = ${arenaId} and not is_reference and (
      (team is null and owner_id = ${userId})
      or (team = ${before?.team ?? null} and not exists (select from members where arena_id = ${arenaId} and team = bots.team)))
  `.execute(tx);
  return !!numAffectedRows;
}

export async function removeMember(tx: Tx, arenaId: number, userId: string): Promise<void> {
  const { numDeletedRows } = await tx
    .deleteFrom("members")
    .where((where) => where.and({ arenaId, userId }))
    .executeTakeFirst();
  if (numDeletedRows === 0n) throw new NotFound("This arena has no such member.");
  await notify(tx, "arenas", String(arenaId));
}

export async function isFromList(db: Db, arenaId: number, userId: string): Promise<boolean> {
  const member = await db
    .selectFrom("members")
    .select("isFromList")
    .where((where) => where.and({ arenaId, userId }))
    .executeTakeFirst();
  return !!member?.isFromList;
}

/** The arenas in which a user is a member or has a bot. */
export async function arenaIdsOf(db: Db, userId: string): Promise<number[]> {
  const { rows } = await sql<{ arenaId: number }>`
    select arena_id from members where user_id = ${userId}
    union select arena_id from bots where owner_id = ${userId}
    union select arena_id from tries where owner_id = ${userId}
    union select arena_id from webhooks where owner_id = ${userId}
    order by 1
  `.execute(db);
  return rows.map(({ arenaId }) => arenaId);
}

/** The arena may have been deleted by the very action. */
export async function logStaffAction(
  db: Db,
  action: Omit<Insertable<Tables["staffActions"]>, "details"> & { details: unknown },
): Promise<void> {
  const { arenaId, userId, action: name, aboutUserId = null, aboutBotId = null, details } = action;
  await sql`
    insert into staff_actions (arena_id, user_id, action, about_user_id, about_bot_id, details)
    select id, ${userId}, ${name}, ${aboutUserId}, ${aboutBotId}, ${JSON.stringify(details) ?? null} from arenas where id = ${arenaId}
  `.execute(db);
}

/** Newest first. */
export function listStaffActions(db: Db, arenaId: number, page: PageQuery): Promise<Page<StaffAction>> {
  const query = db
    .selectFrom("staffActions")
    .innerJoin("users", "users.id", "staffActions.userId")
    .select(["staffActions.createdAt", "users.name as by", "action", "details"])
    .select(
      sql<
        string | null
      >`coalesce((select name from bots where id = about_bot_id), (select name from users where id = about_user_id))`.as(
        "about",
      ),
    )
    .where("arenaId", "=", arenaId)
    .orderBy("staffActions.id", "desc");
  return pageByOffset(query, page, ({ createdAt, ...action }) => ({
    ...action,
    at: createdAt.toISOString(),
  }));
}
