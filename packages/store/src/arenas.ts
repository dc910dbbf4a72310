import { LIMITS, type Page, type PageQuery, type Settings } from "@hilltop/contract";
import type { Game } from "@hilltop/games";
import { type Selectable, sql } from "kysely";
import type { Db, Tx } from "./db/connect.ts";
import { notify } from "./db/notifications.ts";
import { pageByOffset } from "./db/paging.ts";
import type { Tables } from "./db/tables.ts";
import { NotFound, Taken } from "./errors.ts";
import { requestRevision } from "./tasks/add.ts";

export type ArenaRow = Selectable<Tables["arenas"]> & {
  closed: boolean;
  /** How long ago it closed, or null if it has no closing time. Negative while it is open. */
  closedMs: number | null;
};

const selectArenas = (db: Db) =>
  db
    .selectFrom("arenas")
    .selectAll()
    .select(sql<boolean>`coalesce(closes_at <= clock_timestamp(), false)`.as("closed"))
    .select(
      sql<number | null>`1000 * extract(epoch from clock_timestamp() - closes_at)::float8`.as("closedMs"),
    );

/** Whether it has been closed for so long that no submission can still be on its way. */
export const isOver = ({ closedMs }: ArenaRow): boolean =>
  closedMs !== null && closedMs >= LIMITS.closingGraceMs;

export async function findArena(db: Db, which: { slug: string } | { id: number }): Promise<ArenaRow> {
  const arena = await selectArenas(db)
    .where((where) => where.and(which))
    .executeTakeFirst();
  if (!arena) throw new NotFound(`There is no arena "${Object.values(which)}".`);
  return withFinality(db, arena);
}

export async function listArenas(db: Db, page: PageQuery): Promise<Page<ArenaRow>> {
  const { items, next } = await pageByOffset(selectArenas(db).orderBy("id"), page, (arena) => arena);
  return { items: await Promise.all(items.map((arena) => withFinality(db, arena))), next };
}

/**
 * Nothing runs at closing time, so the first reader marks a settled arena final. Taking the lock for it
 * waits out any submission that got in before the deadline.
 */
async function withFinality(db: Db, arena: ArenaRow): Promise<ArenaRow> {
  if (arena.final || !arena.settled || !isOver(arena)) return arena;
  return withArena(db, arena.id, async (tx, now) => ({
    ...now,
    final: await setSettled(tx, now, now.settled),
  }));
}

/** Serialises everything that changes the arena's contest, until the transaction ends. */
export async function lockArena(tx: Tx, id: number): Promise<ArenaRow> {
  await tx.selectFrom("arenas").select("id").where("id", "=", id).forNoKeyUpdate().execute();
  // Read apart from locking, so that `closed` is judged after any wait.
  return selectArenas(tx).where("id", "=", id).executeTakeFirstOrThrow();
}

/** Runs `work` in a transaction that holds the arena's lock. */
export function withArena<T>(db: Db, id: number, work: (tx: Tx, arena: ArenaRow) => Promise<T>): Promise<T> {
  return db.transaction().execute(async (tx) => work(tx, await lockArena(tx, id)));
}

/** Returns whether the arena is now final. */
export async function setSettled(tx: Tx, arena: ArenaRow, settled: boolean): Promise<boolean> {
  const final = settled && (isOver(arena) || (arena.final && arena.closed));
  await tx.updateTable("arenas").set({ settled, final }).where("id", "=", arena.id).execute();
  if (settled) {
    await tx
      .updateTable("revisions")
      .set({ settled, final })
      .where("arenaId", "=", arena.id)
      .where("number", "=", arena.revision)
      .execute();
  }
  if (final) {
    await sql`update tournaments set was_final = true where arena_id = ${arena.id} and phase = 'live'`.execute(
      tx,
    );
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

export async function setWaitingFor(tx: Tx, arena: ArenaRow, waitingFor: string | null): Promise<void> {
  if (waitingFor !== arena.waitingFor)
    await tx.updateTable("arenas").set({ waitingFor }).where("id", "=", arena.id).execute();
}

export interface ArenaDetails {
  title: string;
  settings: Settings;
}

export function settingsOf(arena: ArenaRow): Settings {
  const { play, closesAt, maxBotsPerUser, publicSources, languages, sourceMb } = arena;
  return {
    ...play,
    closesAt: closesAt?.toISOString() ?? null,
    maxBotsPerUser,
    publicSources,
    languages,
    sourceMb,
  };
}

function columnsOf({ title, settings }: ArenaDetails) {
  const { closesAt, maxBotsPerUser, publicSources, languages, sourceMb, ...play } = settings;
  const closing = closesAt === null ? null : new Date(closesAt);
  return {
    title,
    play: JSON.stringify(play),
    closesAt: closing,
    maxBotsPerUser,
    publicSources,
    languages,
    sourceMb,
  };
}

export async function createArena(tx: Tx, slug: string, game: Game, details: ArenaDetails): Promise<number> {
  const columns = columnsOf(details);
  const arena = await tx
    .insertInto("arenas")
    .values({ slug, game: game.id, ...columns })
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

export async function updateArena(tx: Tx, id: number, details: ArenaDetails): Promise<void> {
  await tx.updateTable("arenas").set(columnsOf(details)).where("id", "=", id).execute();
  // A new closing time may make the arena final, or open it again.
  const arena = await lockArena(tx, id);
  await setSettled(tx, arena, arena.settled);
}
