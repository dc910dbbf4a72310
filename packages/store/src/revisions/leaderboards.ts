import type { RankChange, Standing } from "@hilltop/contract";
import type { ArenaRow } from "../arenas.ts";
import type { Db, Tx } from "../db/connect.ts";
import { announce } from "../deliveries.ts";
import { NotFound } from "../errors.ts";

/** Revision 0 is the empty one that every arena starts with. */
export async function loadStandings(
  db: Db,
  arenaId: number,
  revision: number,
  role: string,
): Promise<Standing[]> {
  const board = await db
    .selectFrom("leaderboards")
    .select("items")
    .where((where) => where.and({ arenaId, revision, role }))
    .executeTakeFirst();
  return board?.items ?? [];
}

export async function revisionFlags(
  db: Db,
  arena: ArenaRow,
  number: number,
): Promise<{ settled: boolean; final: boolean }> {
  if (number > arena.revision) {
    throw new NotFound(`There is no revision ${number}; the latest is ${arena.revision}.`, "revision");
  }
  if (number === arena.revision) return { settled: arena.settled, final: arena.final };
  const revision = await db
    .selectFrom("revisions")
    .select(["settled", "final"])
    .where((where) => where.and({ arenaId: arena.id, number }))
    .executeTakeFirst();
  return revision ?? { settled: false, final: false };
}

export interface RoleRevision {
  role: string;
  items: Standing[];
  changes: RankChange[];
}

/** Writes the arena's next revision together with its webhook events, and returns its number. */
export async function publishRevision(
  tx: Tx,
  arena: ArenaRow,
  tournamentId: string,
  boards: readonly RoleRevision[],
): Promise<number> {
  const [arenaId, revision] = [arena.id, arena.revision + 1];
  await tx.updateTable("arenas").set({ revision }).where("id", "=", arenaId).execute();
  await tx.insertInto("revisions").values({ arenaId, number: revision, tournamentId }).execute();
  for (const { role, items, changes } of boards) {
    await tx
      .insertInto("leaderboards")
      .values({ arenaId, revision, role, items: JSON.stringify(items) })
      .execute();
    if (changes.length === 0) continue;
    await tx
      .insertInto("rankChanges")
      .values(changes.map(({ botId, to, score }) => ({ botId, revision, rank: to, score })))
      .execute();
    await announce(tx, arenaId, { arena: arena.slug, role, revision, changes });
  }
  return revision;
}
