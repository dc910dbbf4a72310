// What the matches of a tournament say about its versions.
import { sql } from "kysely";
import type { Db } from "./db/connect.ts";
import { isShown } from "./freeze.ts";

/** One seat of a match. */
export interface PlayedMatch {
  matchId: string;
  serial: number;
  versionIds: number[];
  mean: number;
  scores: number[];
  ranks: number[];
  faultyGames: number[];
  /** The games whose moves are kept. */
  replays: number[];
  opponents: { botId: string; name: string; version: number; role: string; ranks: number[] }[];
}

/** A version's matches that a freeze from `until` leaves to be seen, oldest first. */
export async function findPlayedMatches(db: Db, tournamentId: string, versionId: number, until: Date | null) {
  const { rows } = await sql<PlayedMatch>`
    select match_id, serial, version_ids, mean, scores, ranks, faulty_games,
      array(select unnest(games) from replays where match_id = matches.id) as replays,
      (select coalesce(json_agg(json_build_object('botId', bot_id, 'name', name, 'version', versions.number, 'role', role, 'ranks', (
          select ranks from seats as other where other.match_id = matches.id and other.version_id = versions.id order by seat limit 1
        ))), '[]')
        from versions join bots on bots.id = bot_id where versions.id = any(version_ids) and versions.id <> ${versionId}) as opponents
    from seats join matches on matches.id = match_id
    where version_id = ${versionId} and seats.tournament_id = ${tournamentId} and ${isShown(until)}
    order by serial
  `.execute(db);
  return rows;
}

/** Every seat at a table with one of these opponents. */
export async function findSeatsAgainst(db: Db, tournamentId: string, opponentIds: readonly number[]) {
  const { rows } = await sql<Pick<PlayedMatch, "serial" | "versionIds" | "mean"> & { versionId: number }>`
    select serial, version_ids, version_id, mean from matches join seats on match_id = matches.id
    where matches.tournament_id = ${tournamentId} and version_ids && ${opponentIds}::integer[] order by serial, seat
  `.execute(db);
  return rows;
}
