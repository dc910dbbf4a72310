import type { Board, Counted, Revision } from "@hilltop/contest";
import { ERASED } from "@hilltop/contract";
import { sql } from "kysely";
import type { ArenaRow } from "../arenas.ts";
import { author } from "../bots.ts";
import type { Db, Tx } from "../db/connect.ts";
import { NotFound } from "../errors.ts";

/** Revision 0 is the empty one that every arena starts with. */
export async function loadBoard(db: Db, arenaId: number, revision: number, role: string): Promise<Board> {
  const board = await db
    .selectFrom("leaderboards")
    .select(["items", "referenceItems as references"])
    .where((where) => where.and({ arenaId, revision, role }))
    .executeTakeFirst();
  return board ?? { items: [], references: [] };
}

export async function loadCounted(db: Db, arenaId: number, number: number): Promise<Counted[]> {
  const query = db
    .selectFrom("revisions")
    .select("counted")
    .where((where) => where.and({ arenaId, number }));
  return (await query.executeTakeFirst())?.counted ?? [];
}

/** A revision's flags, and the tournament that it came from. For revision 0 that is the arena's first. */
export async function describeRevision(db: Db, arena: ArenaRow, number: number) {
  if (number > arena.revision)
    throw new NotFound(`There is no revision ${number}; the latest is ${arena.revision}.`, "revision");
  const { settled, final, isPruned, ...tournament } = await db
    .selectFrom("tournaments")
    .leftJoin("revisions", (join) => join.onRef("tournamentId", "=", "id").on("number", "=", number))
    .select(["settled", "final", "isPruned", "play", "id as tournamentId"])
    .where("tournaments.arenaId", "=", arena.id)
    .orderBy(sql`number is null, tournaments.created_at`)
    .executeTakeFirstOrThrow();
  const flags = number === arena.revision ? arena : { settled: !!settled, final: !!final };
  return { ...tournament, settled: flags.settled, final: flags.final, isPruned: isPruned ?? number > 0 };
}

/** It is dated when its transaction got the arena's lock, since no result can have come in after that. */
export async function publishRevision(
  tx: Tx,
  arena: ArenaRow,
  { tournamentId, boards, counted, bracket, isIdle }: Revision,
): Promise<void> {
  const [arenaId, revision] = [arena.id, arena.revision + 1];
  await tx
    .insertInto("revisions")
    .values({
      arenaId,
      number: revision,
      tournamentId,
      counted: JSON.stringify(counted),
      bracket: bracket && JSON.stringify(bracket),
      isIdle,
      createdAt: arena.now,
    })
    .execute();
  for (const { role, items, references, changes } of boards) {
    const rows = { items: JSON.stringify(items), referenceItems: JSON.stringify(references) };
    await tx
      .insertInto("leaderboards")
      .values({ arenaId, revision, role, ...rows })
      .execute();
    await sql`
      insert into rank_changes (bot_id, revision, rank, score)
      select "botId", ${revision}, "to", score from json_to_recordset(${JSON.stringify(changes)}) as given ("botId" uuid, "to" integer, score float8)
    `.execute(tx);
  }
}

/**
 * Gives these bots their present names and authors, in their matches and on the boards of some revisions. With an `erasedAuthor`
 * in their place it does so on all boards, and takes that name off every other row too.
 */
export async function relabelBoards(
  tx: Tx,
  arenaId: number,
  botIds: readonly string[],
  which: number[] | { erasedAuthor: string },
) {
  const [revisions, erasedAuthor] = Array.isArray(which) ? [which, null] : [null, which.erasedAuthor];
  const rewritten = (column: string) => sql`(
    select coalesce(json_agg(item || coalesce(
      labels -> (item ->> 'botId'), case when item ->> 'author' = ${erasedAuthor} then ${JSON.stringify({ author: ERASED.user })}::jsonb end, '{}'
    ) order by place), '[]')
    from jsonb_array_elements(${sql.ref(column)}::jsonb) with ordinality as rows (item, place))`;
  await sql`
    with present as (
      select jsonb_object_agg(bots.id, jsonb_build_object('name', bots.name, 'author', ${author})) as labels
      from bots join users on users.id = owner_id where bots.id = any(${botIds}::uuid[])
    ), seated as (
      update seats set name = bots.name from versions join bots on bots.id = bot_id
      where version_id = versions.id and bots.id = any(${botIds}::uuid[]) and seats.name <> bots.name
    ), counted as (update arenas set edition = edition + 1 where id = ${arenaId})
    update leaderboards set items = ${rewritten("items")}, reference_items = ${rewritten("reference_items")}
    from present where arena_id = ${arenaId} and coalesce(revision = any(${revisions}::integer[]), true)
  `.execute(tx);
}
