import { sql } from "kysely";
import type { Db } from "./db/connect.ts";
import { type StoredReplay, unpackReplay } from "./replay-format.ts";

export async function loadReplay(db: Db, matchId: string, game: number): Promise<StoredReplay | undefined> {
  const row = await db
    .selectFrom("replays")
    .select(["games", "format", "content"])
    .where("matchId", "=", matchId)
    .where(sql<boolean>`${game} = any(games)`)
    .executeTakeFirst();
  return row && unpackReplay(row, game);
}

export async function keptReplays(db: Db, matchId: string): Promise<number[]> {
  const rows = await db.selectFrom("replays").select("games").where("matchId", "=", matchId).execute();
  return rows.flatMap(({ games }) => games).sort((a, b) => a - b);
}

/** Of the replays that aren't notable, keeps the newest that fit in `bytes`. */
export async function pruneReplays(db: Db, bytes: number): Promise<void> {
  await sql`
    delete from replays where not notable and id <= (
      select id from (
        select id, sum(octet_length(content)) over (order by id desc) as kept from replays where not notable
      ) as newest_first
      where kept > ${bytes} order by id desc limit 1
    )
  `.execute(db);
}
