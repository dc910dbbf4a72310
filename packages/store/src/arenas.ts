import { LIMITS, type Page, type PageQuery, type Settings } from "@hilltop/contract";
import { type Game, outlineOf } from "@hilltop/games";
import { type Selectable, sql, type Updateable } from "kysely";
import { announceFinal } from "./announcements.ts";
import { lockAlone, lockShared } from "./db/arena-lock.ts";
import type { Db, Tx } from "./db/connect.ts";
import { notify } from "./db/notifications.ts";
import { pageByOffset } from "./db/paging.ts";
import type { Tables } from "./db/tables.ts";
import { NotFound, Taken } from "./errors.ts";
import { requestRevision } from "./tasks/add.ts";

export type ArenaRow = Selectable<Tables["arenas"]> & {
  opened: boolean;
  closed: boolean;
  /** How long ago it closed, or null if it has no closing time. Negative while it is open. */
  closedMs: number | null;
  /** The latest extension that anyone has. */
  extendedTo: Date | null;
  /** While newer results are hidden, the latest revision that isn't. Otherwise null. */
  frozenRevision: number | null;
  /** Whether it has a final run that has yet to go live. */
  owesFinalRun: boolean;
};

const selectArenas = (db: Db) =>
  db
    .selectFrom("arenas")
    .selectAll()
    .select([
      sql<boolean>`coalesce(opens_at <= clock_timestamp(), true)`.as("opened"),
      sql<boolean>`coalesce(closes_at <= clock_timestamp(), false)`.as("closed"),
      sql<number | null>`1000 * extract(epoch from clock_timestamp() - closes_at)::float8`.as("closedMs"),
      sql<Date | null>`(select max(closes_at) from members where arena_id = arenas.id)`.as("extendedTo"),
      sql<number | null>`case when freezes_at <= clock_timestamp() and not is_revealed then (
        select coalesce(max(number), 0) from revisions where arena_id = arenas.id and created_at <= freezes_at
      ) end`.as("frozenRevision"),
      sql<boolean>`final_run is not null and not exists (
        select from tournaments where id = final_tournament_id and phase in ('live', 'retired')
      )`.as("owesFinalRun"),
    ]);

export const isFrozen = ({ frozenRevision }: ArenaRow): boolean => frozenRevision !== null;

/** How long ago it closed for someone with this extension. Negative while it is open to them. */
export function closedMsFor({ closedMs, closesAt }: ArenaRow, extension: Date | null | undefined): number {
  if (closedMs === null || closesAt === null) return -Infinity;
  return closedMs - Math.max(0, (extension?.getTime() ?? 0) - closesAt.getTime());
}

/** Whether it has been closed to all for so long that no submission can still be on its way. */
export const isOver = (arena: ArenaRow): boolean =>
  closedMsFor(arena, arena.extendedTo) >= LIMITS.closingGraceMs;

export async function findArena(db: Db, which: { slug: string } | { id: number }): Promise<ArenaRow> {
  const arena = await selectArenas(db)
    .where((where) => where.and(which))
    .executeTakeFirst();
  if (!arena) throw new NotFound(`There is no arena "${Object.values(which)}".`);
  return withFinality(db, arena);
}

/** The public arenas and those of this member, or without `only` all. */
export async function listArenas(
  db: Db,
  page: PageQuery,
  only?: { memberId: string | null },
): Promise<Page<ArenaRow>> {
  const isListed = sql<boolean>`(${!only} or visibility = 'public'
    or id in (select arena_id from members where user_id = ${only?.memberId ?? null}))`;
  const { items, next } = await pageByOffset(
    selectArenas(db).where(isListed).orderBy("id"),
    page,
    (arena) => arena,
  );
  return { items: await Promise.all(items.map((arena) => withFinality(db, arena))), next };
}

/** The arena that one of its bots, matches, tournaments or tries belongs to. */
export async function findArenaIdOf(
  db: Db,
  table: "bots" | "matches" | "tournaments" | "tries" | "handGames",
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

/**
 * A worker marks a settled arena final within seconds, and a reader that comes sooner does so itself. Taking the lock for it
 * waits out any submission that got in before the deadline.
 */
async function withFinality(db: Db, arena: ArenaRow): Promise<ArenaRow> {
  if (arena.final || !arena.settled || !isOver(arena) || arena.owesFinalRun) return arena;
  return withArena(db, arena.id, async (tx, now) => ({
    ...now,
    final: await setSettled(tx, now, now.settled),
  }));
}

/** Keeps everything else from changing the arena's contest, until the transaction ends. */
export async function lockArena(tx: Tx, id: number): Promise<ArenaRow> {
  await lockAlone(id).execute(tx);
  return readLocked(tx, id);
}

/** Erasing locks an arena and then its user, so an upload must lock them in that order too. */
export const holdArena = (tx: Tx, id: number): Promise<unknown> => lockShared(id).execute(tx);

/** The lock for adding a version, or the outcome of its build. */
export async function shareArena(tx: Tx, id: number): Promise<ArenaRow> {
  await holdArena(tx, id);
  return readLocked(tx, id);
}

/** This is apart from locking, so that `closed` is judged after any wait. */
const readLocked = (tx: Tx, id: number): Promise<ArenaRow> =>
  selectArenas(tx)
    .where("id", "=", id)
    .executeTakeFirstOrThrow(() => new NotFound("This arena has been deleted."));

/** Runs `work` in a transaction that holds the arena's lock. */
export function withArena<T>(db: Db, id: number, work: (tx: Tx, arena: ArenaRow) => Promise<T>): Promise<T> {
  return db.transaction().execute(async (tx) => work(tx, await lockArena(tx, id)));
}

/** Returns whether the arena is now final. */
export async function setSettled(tx: Tx, arena: ArenaRow, settled: boolean): Promise<boolean> {
  const isClosedToAll = closedMsFor(arena, arena.extendedTo) >= 0;
  const final = settled && !arena.owesFinalRun && (isOver(arena) || (arena.final && isClosedToAll));
  // Submissions that share the lock would otherwise all wait for this row.
  await sql`update arenas set settled = ${settled}, final = ${final} where id = ${arena.id} and (settled, final) <> (${settled}, ${final})`.execute(
    tx,
  );
  if (settled) {
    await tx
      .updateTable("revisions")
      .set({ settled, final })
      .where("arenaId", "=", arena.id)
      .where("number", "=", arena.revision)
      .execute();
  }
  if (final && !isFrozen(arena)) {
    await sql`update tournaments set was_final = true where arena_id = ${arena.id} and phase = 'live'`.execute(
      tx,
    );
    if (!arena.final) await announceFinal(tx, arena);
  }
  await notify(tx, "arenas", String(arena.id));
  return final;
}

/** Says that the leaderboards are out of date. The revision that this asks for settles the arena again. */
export async function unsettle(tx: Tx, arena: ArenaRow): Promise<void> {
  // The board as it stood at closing time is final, even if nobody has read it since.
  if (arena.settled && isOver(arena)) await setSettled(tx, arena, true);
  await setSettled(tx, arena, false);
  await requestRevision(tx, arena.id);
}

export interface ArenaDetails {
  title: string;
  settings: Settings;
}

export function settingsOf(arena: ArenaRow): Settings {
  const { play, visibility, finalRun, maxBotsPerUser, publicSources, languages, sourceMb } = arena;
  const textOf = (time: Date | null) => time?.toISOString() ?? null;
  const times = {
    opensAt: textOf(arena.opensAt),
    freezesAt: textOf(arena.freezesAt),
    closesAt: textOf(arena.closesAt),
  };
  return { ...play, ...times, visibility, finalRun, maxBotsPerUser, publicSources, languages, sourceMb };
}

function columnsOf({ title, settings }: ArenaDetails) {
  const {
    opensAt,
    freezesAt,
    closesAt,
    visibility,
    finalRun,
    maxBotsPerUser,
    publicSources,
    languages,
    sourceMb,
    ...play
  } = settings;
  const timeOf = (text: string | null) => (text === null ? null : new Date(text));
  return {
    ...{ title, visibility, maxBotsPerUser, publicSources, languages, sourceMb },
    ...{ opensAt: timeOf(opensAt), freezesAt: timeOf(freezesAt), closesAt: timeOf(closesAt) },
    play: JSON.stringify(play),
    finalRun: finalRun && JSON.stringify(finalRun),
  };
}

export async function createArena(tx: Tx, slug: string, game: Game, details: ArenaDetails): Promise<number> {
  const columns = columnsOf(details);
  const arena = await tx
    .insertInto("arenas")
    .values({ slug, game: game.id, outline: JSON.stringify(outlineOf(game)), ...columns })
    .onConflict((conflict) => conflict.column("slug").doNothing())
    .returning("id")
    .executeTakeFirst();
  if (!arena) throw new Taken(`There is already an arena "${slug}".`, "slug");
  await tx
    .insertInto("tournaments")
    .values({ arenaId: arena.id, phase: "live", play: columns.play, rulesVersion: game.rulesVersion })
    .execute();
  return arena.id;
}

/** Keeps, with each arena of these games, what it takes to show it once its game has gone. */
export async function saveOutlines(db: Db, games: Iterable<Game>): Promise<void> {
  const outlines = JSON.stringify(Object.fromEntries([...games].map((game) => [game.id, outlineOf(game)])));
  await sql`
    update arenas set outline = given.value from jsonb_each(${outlines}::jsonb) as given
    where given.key = game and outline is distinct from given.value
  `.execute(db);
}

export function saveDetails(tx: Tx, id: number, details: ArenaDetails): Promise<void> {
  return updateArena(tx, id, columnsOf(details));
}

export async function updateArena(tx: Tx, id: number, changes: Updateable<Tables["arenas"]>): Promise<void> {
  await tx.updateTable("arenas").set(changes).where("id", "=", id).execute();
}
