import type { Grid, Page, PageQuery, RankPoint, Standing } from "@hilltop/contract";
import { sql } from "kysely";
import type { Db } from "./db/connect.ts";
import { pageByOffset } from "./db/paging.ts";

export function listRanks(
  db: Db,
  botId: string,
  lastRevision: number,
  page: PageQuery,
): Promise<Page<RankPoint>> {
  const query = db
    .selectFrom("rankChanges")
    .selectAll()
    .where("botId", "=", botId)
    .where("revision", "<=", lastRevision)
    .orderBy("revision");
  return pageByOffset(query, page, ({ revision, rank, score, createdAt }) => ({
    revision,
    rank,
    score,
    at: createdAt.toISOString(),
  }));
}

/**
 * The match of each row against each column, with the mean of the row's seat. Of two matches, it
 * names the one in which the row sat first, and gives the mean of both. Places count from 0.
 */
export async function findGridCells(
  db: Db,
  tournamentId: string,
  rows: readonly Standing[],
  columns: readonly Standing[],
) {
  const versionsOf = (items: readonly Standing[]) => sql`(
    select versions.id, place - 1 as place
    from unnest(${items.map(({ botId }) => botId)}::uuid[], ${items.map(({ version }) => version)}::integer[])
      with ordinality as given (bot_id, number, place)
    join versions using (bot_id, number)
  )`;
  const cells = await sql<Grid["cells"][number]>`
    select own.place as row, other.place as column, (array_agg(matches.id order by seat))[1] as match_id,
      avg(mean) as score, json_agg(json_build_object('id', matches.id, 'score', mean) order by seat) as matches
    from ${versionsOf(rows)} as own
    cross join ${versionsOf(columns)} as other
    join matches on tournament_id = ${tournamentId} and version_ids in (array[own.id, other.id], array[other.id, own.id])
    join seats on match_id = matches.id and version_id = own.id
    group by 1, 2 order by 1, 2
  `.execute(db);
  return cells.rows;
}
