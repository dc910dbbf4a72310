// Which matches are behind a leaderboard, and what they say about one version.
import { type RawBuilder, sql } from "kysely";
import type { Db } from "./db/connect.ts";

/** The revision whose boards are meant, and how its format counts. */
export interface Basis {
  arenaId: number;
  revision: number;
  tournamentId: string;
  /** Whether games against a version that has left keep counting. */
  keepsDeparted: boolean;
  /** Matches that were finished after this are hidden. */
  until: Date | null;
}

/** Whether the row of `matches` is behind those boards. */
export function counts({
  arenaId,
  revision,
  tournamentId,
  keepsDeparted,
  until,
}: Basis): RawBuilder<boolean> {
  const members = sql`array(
    select versions.id from leaderboards, jsonb_array_elements(items::jsonb || reference_items::jsonb) as item
    join versions on bot_id = (item ->> 'botId')::uuid and versions.number = (item ->> 'version')::integer
    where arena_id = ${arenaId} and revision = ${revision})`;
  const latestRound = sql`(
    select max(number) from rounds where tournament_id = ${tournamentId} and rounds.matches = (
      select count(*) from matches done where tournament_id = ${tournamentId} and round = rounds.number and round > 0
        and finished_at <= (select created_at from revisions where arena_id = ${arenaId} and number = ${revision})))`;
  const withRival = sql`matches.version_ids && ${members} and 1 < (
    select count(*) from versions join bots on bots.id = bot_id
    where versions.id = any(matches.version_ids) and ban_reason is null
      and (status not in ('disqualified', 'rejected') or judged_at > ${until}))`;
  return sql<boolean>`coalesce(matches.tournament_id = ${tournamentId} and case when matches.round > 0 then matches.round = ${latestRound}
    else ${keepsDeparted ? withRival : sql`matches.version_ids <@ ${members}`} end, false)`;
}

export interface PlayedMatch {
  matchId: string;
  counts: boolean;
  mean: number;
  scores: number[];
  ranks: number[];
  faultyGames: number[];
  /** The games whose moves are kept. */
  replays: number[];
  opponents: { botId: string; name: string; version: number }[];
}

/** A version's finished matches in the tournament, oldest first. */
export async function findPlayedMatches(db: Db, basis: Basis, versionId: number): Promise<PlayedMatch[]> {
  const { rows } = await sql<PlayedMatch>`
    select match_id, ${counts(basis)} as counts, mean, scores, ranks, faulty_games,
      array(select unnest(games) from replays where match_id = matches.id) as replays,
      (select coalesce(json_agg(json_build_object('botId', bot_id, 'name', name, 'version', versions.number)), '[]')
        from versions join bots on bots.id = bot_id where versions.id = any(version_ids) and versions.id <> ${versionId}) as opponents
    from seats join matches on matches.id = match_id
    where version_id = ${versionId} and seats.tournament_id = ${basis.tournamentId} and coalesce(finished_at <= ${basis.until}, true)
    order by serial
  `.execute(db);
  return rows;
}
