import type { PlaySettings, RankChange, ReferenceStanding, Standing } from "@hilltop/contract";
import type { Figures } from "@hilltop/formats";
import { sql } from "kysely";
import { announceRanks } from "../announcements.ts";
import type { ArenaRow } from "../arenas.ts";
import type { Db, Tx } from "../db/connect.ts";
import { NotFound } from "../errors.ts";

export interface Board {
  items: Standing[];
  references: ReferenceStanding[];
}

/** Revision 0 is the empty one that every arena starts with. */
export async function loadBoard(db: Db, arenaId: number, revision: number, role: string): Promise<Board> {
  const board = await db
    .selectFrom("leaderboards")
    .select(["items", "referenceItems as references"])
    .where((where) => where.and({ arenaId, revision, role }))
    .executeTakeFirst();
  return board ?? { items: [], references: [] };
}

export async function rolesOnBoards(db: Db, arenaId: number, revision: number): Promise<string[]> {
  const boards = await db
    .selectFrom("leaderboards")
    .select("role")
    .where((where) => where.and({ arenaId, revision }))
    .orderBy("role")
    .execute();
  return boards.map(({ role }) => role);
}

/** The figures that the latest revision shows for these versions, by their ids. */
export async function publishedFigures(
  tx: Tx,
  arenaId: number,
  versions: readonly { id: number; botId: string; version: number }[],
): Promise<Map<number, Figures>> {
  const boards = await tx
    .selectFrom("leaderboards")
    .select(["items", "referenceItems"])
    .where("arenaId", "=", arenaId)
    .where("revision", "=", tx.selectFrom("arenas").select("revision").where("id", "=", arenaId))
    .execute();
  const ids = new Map(versions.map(({ id, botId, version }) => [`${botId} ${version}`, id]));
  const rows: (ReferenceStanding & Partial<Standing>)[] = boards.flatMap(({ items, referenceItems }) => [
    ...items,
    ...referenceItems,
  ]);
  return new Map(
    rows.flatMap(({ rank, previousRank, botId, name, author, language, version, ...figures }) => {
      const id = ids.get(`${botId} ${version}`);
      return id === undefined || figures.games === 0 ? [] : [[id, figures as Figures] as const];
    }),
  );
}

/** A revision's flags, and the settings of the tournament that it came from. */
export async function describeRevision(
  db: Db,
  arena: ArenaRow,
  number: number,
): Promise<{
  settled: boolean;
  final: boolean;
  play: PlaySettings;
  tournamentId: string | undefined;
  isPruned: boolean;
}> {
  if (number > arena.revision) {
    throw new NotFound(`There is no revision ${number}; the latest is ${arena.revision}.`, "revision");
  }
  const revision = await db
    .selectFrom("revisions")
    .innerJoin("tournaments", "tournaments.id", "revisions.tournamentId")
    .select(["settled", "final", "play", "tournamentId", "isPruned"])
    .where((where) => where.and({ "revisions.arenaId": arena.id, number }))
    .executeTakeFirst();
  const { settled = false, final = false } = (number === arena.revision ? arena : revision) ?? {};
  return {
    settled,
    final,
    play: revision?.play ?? arena.play,
    tournamentId: revision?.tournamentId,
    isPruned: !!revision?.isPruned,
  };
}

export interface RoleRevision extends Board {
  role: string;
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
  // It is dated as it is written, so that a freeze that began during this transaction hides it, and its events too.
  const { createdAt } = await tx
    .insertInto("revisions")
    .values({ arenaId, number: revision, tournamentId, createdAt: sql`clock_timestamp()` })
    .returning("createdAt")
    .executeTakeFirstOrThrow();
  const hasFrozen = !arena.isRevealed && arena.freezesAt !== null && createdAt >= arena.freezesAt;
  const frozenRevision = arena.frozenRevision ?? (hasFrozen ? arena.revision : null);
  if (hasFrozen && arena.frozenRevision === null) {
    // The freeze has begun during this transaction, and must also hide the statuses that were set earlier in it.
    await sql`
      update versions set judged_at = clock_timestamp() from bots where bots.id = bot_id and arena_id = ${arenaId} and judged_at >= now()
    `.execute(tx);
  }
  for (const { role, items, references, changes } of boards) {
    await tx
      .insertInto("leaderboards")
      .values({
        arenaId,
        revision,
        role,
        items: JSON.stringify(items),
        referenceItems: JSON.stringify(references),
      })
      .execute();
    if (changes.length === 0) continue;
    await sql`
      insert into rank_changes (bot_id, revision, rank, score)
      select "botId", ${revision}, "to", score from json_to_recordset(${JSON.stringify(changes)}) as given ("botId" uuid, "to" integer, score float8)
    `.execute(tx);
    await announceRanks(tx, { ...arena, revision, frozenRevision }, role, changes);
  }
  return revision;
}
