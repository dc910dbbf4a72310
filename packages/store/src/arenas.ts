import type { ArenaSettings, ArenaState } from "@hilltop/contest";
import type { Page, PageQuery } from "@hilltop/contract";
import type { GameOutline } from "@hilltop/games";
import { sql } from "kysely";
import { lockAlone, lockShared } from "./db/arena-lock.ts";
import type { Db, Tx } from "./db/connect.ts";
import { pageByOffset } from "./db/paging.ts";
import type { Tables } from "./db/tables.ts";
import { NotFound, Taken } from "./errors.ts";
import { freezeStart } from "./freeze.ts";

export type ArenaRow = Tables["arenas"] & ArenaState;

const selectArenas = (db: Db) =>
  db
    .selectFrom("arenas")
    .selectAll()
    .select([
      sql<Date>`clock_timestamp()`.as("now"),
      sql<number>`case when ${freezeStart} is null then 0 else (
        select coalesce(max(number), 0) from revisions where arena_id = arenas.id and created_at <= ${freezeStart}
      ) end`.as("revisionAtFreeze"),
    ]);

export function findArena(db: Db, which: { slug: string } | { id: number }): Promise<ArenaRow> {
  return selectArenas(db)
    .where((where) => where.and(which))
    .executeTakeFirstOrThrow(
      () =>
        new NotFound("slug" in which ? `There is no arena "${which.slug}".` : "This arena has been deleted."),
    );
}

/** The public arenas and those of this member, or without `only` all. */
export function listArenas(
  db: Db,
  page: PageQuery,
  only?: { memberId: string | null },
): Promise<Page<ArenaRow>> {
  const isListed = sql<boolean>`(${!only} or visibility = 'public'
    or id in (select arena_id from members where user_id = ${only?.memberId ?? null} and access is not null))`;
  return pageByOffset(selectArenas(db).where(isListed).orderBy("id"), page, (arena) => arena);
}

/** The arena that one of its bots, matches, tournaments or tries belongs to. */
export async function findArenaIdOf(
  db: Db,
  table: "bots" | "matches" | "tournaments" | "tries" | "handGames" | "challenges",
  id: string,
): Promise<number | undefined> {
  return (await db.selectFrom(table).select("arenaId").where("id", "=", id).executeTakeFirst())?.arenaId;
}

/** The arenas that have closed, and whose closing may have steps left. */
export function findClosingArenas(db: Db): Promise<ArenaRow[]> {
  return selectArenas(db)
    .where(sql<boolean>`closes_at <= clock_timestamp() and not (final and is_closing_announced)`)
    .execute();
}

/** Keeps everything else from changing the arena's contest, until the transaction ends. The arena's time is read after any wait. */
export async function lockArena(tx: Tx, id: number): Promise<ArenaRow> {
  await lockAlone(id).execute(tx);
  return findArena(tx, { id });
}

/** The lock for adding a version, or the outcome of its build. Erasing locks an arena and then its user, so take this before a user's. */
export const shareArena = (tx: Tx, id: number): Promise<unknown> => lockShared(id).execute(tx);

/** Runs `work` in a transaction that holds the arena's lock. */
export function withArena<T>(db: Db, id: number, work: (tx: Tx, arena: ArenaRow) => Promise<T>): Promise<T> {
  return db.transaction().execute(async (tx) => work(tx, await lockArena(tx, id)));
}

type NewArena = ArenaSettings & Pick<ArenaRow, "slug" | "game" | "outline" | "originIds">;

/** Makes an arena, with its first tournament. */
export async function createArena(
  tx: Tx,
  given: NewArena,
  rulesVersion: number,
  pricesVersion: number,
): Promise<number> {
  const arena = await tx
    .insertInto("arenas")
    .values(given as ArenaRow)
    .onConflict((conflict) => conflict.column("slug").doNothing())
    .returning("id")
    .executeTakeFirst();
  if (!arena) throw new Taken(`There is already an arena "${given.slug}".`, "slug");
  await sql`
    insert into tournaments (arena_id, phase, play, rules_version, prices_version)
    values (${arena.id}, 'live', ${given.play}, ${rulesVersion}, ${pricesVersion})
  `.execute(tx);
  return arena.id;
}

/** Keeps with each arena what it takes to show it once its game has gone. `outlines` are by the game's id. */
export async function saveOutlines(db: Db, outlines: Record<string, GameOutline>): Promise<void> {
  await sql`
    update arenas set outline = given.value from jsonb_each(${JSON.stringify(outlines)}::jsonb) as given
    where given.key = game and outline <> given.value
  `.execute(db);
}

export async function updateArena(tx: Tx, id: number, changes: Partial<Tables["arenas"]>): Promise<void> {
  if (Object.keys(changes).length > 0)
    await tx.updateTable("arenas").set(changes).where("id", "=", id).execute();
}
