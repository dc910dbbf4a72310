import type { MatchResult, Round } from "@hilltop/contest";
import { sql } from "kysely";
import type { Tx } from "./db/connect.ts";
import { deleteMatches } from "./delete-matches.ts";

/** Drops the unplayed matches of earlier rounds, and returns the new round's number. */
export async function beginRound(
  tx: Tx,
  tournamentId: string,
  versionIds: number[],
  matches: number,
): Promise<number> {
  await deleteMatches(tx, sql`tournament_id = ${tournamentId} and round > 0 and finished_at is null`);
  const next = sql<number>`(select coalesce(max(number), 0) + 1 from rounds where tournament_id = ${tournamentId})`;
  const { number } = await tx
    .insertInto("rounds")
    .values({ tournamentId, number: next, versionIds, matches })
    .returning("number")
    .executeTakeFirstOrThrow();
  return number;
}

/** The latest round, after the last few complete ones before it. */
export async function latestRounds(tx: Tx, tournamentId: string): Promise<Round[]> {
  const { rows } = await sql<Round>`
    select * from (
      select number, version_ids, (
        select case
          when count(*) < rounds.matches then 'broken'
          when count(finished_at) = count(*) then 'complete'
          when bool_and(finished_at is not null or exists (select from tasks where match_id = matches.id and blocked)) then 'stuck'
          else 'playing' end
        from matches where tournament_id = ${tournamentId} and round = rounds.number and round > 0
      ) as state
      from rounds where tournament_id = ${tournamentId} order by number desc offset 0
    ) as newest_first
    where state = 'complete' or number = (select max(number) from rounds where tournament_id = ${tournamentId}) limit 6
  `.execute(tx);
  return rows.reverse();
}

export async function findResults(tx: Tx, tournamentId: string, round: number): Promise<MatchResult[]> {
  const { rows } = await sql<MatchResult>`
    select serial, number, version_ids, unscored, (
      select json_agg(played order by seat) from (
        select seat, version_ids[seat + 1] as "versionId", scores, ranks, tiebreaks, faults, forfeits,
          faulty_games as "faultyGames", is_certain as "isCertain", problem is not null as "isFatal"
        from seats where match_id = matches.id
      ) as played
    ) as seats
    from matches where tournament_id = ${tournamentId} and round = ${round} order by number, serial
  `.execute(tx);
  return rows;
}
