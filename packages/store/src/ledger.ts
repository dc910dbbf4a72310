// All that a tournament's boards are worked out from, for someone who is to do that again.
import type { Ledger, LedgerMatch, PageQuery } from "@hilltop/contract";
import { sql } from "kysely";
import type { ArenaRow } from "./arenas.ts";
import type { Db, Tx } from "./db/connect.ts";
import { cursorValue, pageBySerial } from "./db/paging.ts";
import { findDeparted } from "./records.ts";
import { loadCounted } from "./revisions/leaderboards.ts";
import { latestRounds } from "./rounds.ts";
import { findLiveTournament } from "./tournaments.ts";
import { findCompetitors } from "./versions.ts";

export async function loadLedger(tx: Tx, { id: arenaId, revision, settled }: ArenaRow): Promise<Ledger> {
  const { id, play, rulesVersion, pricesVersion } = await findLiveTournament(tx, arenaId);
  const parts = new Map<number, Ledger["versions"][number]["part"]>();
  for (const { id } of await findDeparted(tx, arenaId)) parts.set(id, "departed");
  for (const { id, status } of await findCompetitors(tx, arenaId))
    parts.set(id, status === "ranked" ? status : "contender");
  const versions = await tx
    .selectFrom("versions")
    .innerJoin("bots", "bots.id", "versions.botId")
    .select(["versions.id", "botId", "versions.number as version", "name", "role", "isReference"])
    .select(sql<number>`(dense_rank() over (order by owner_id))::integer`.as("owner"))
    .where("arenaId", "=", arenaId)
    .orderBy("versions.id")
    .execute();
  const { rows: unrevised } = await sql`
    select from matches where tournament_id = ${id} and is_idle
      and finished_at > (select created_at from revisions where arena_id = ${arenaId} and number = ${revision}) limit 1
  `.execute(tx);
  return {
    ...{
      tournamentId: id,
      revision,
      settled: settled && unrevised.length === 0,
      settings: play,
      rulesVersion,
      pricesVersion,
    },
    versions: versions.map((version) => ({ ...version, part: parts.get(version.id) ?? "none" })),
    rounds: await latestRounds(tx, id),
    counted: await loadCounted(tx, arenaId, revision),
  };
}

/** The finished ones, in the order of booking. */
export async function listLedgerMatches(db: Db, tournamentId: string, page: PageQuery) {
  const { rows } = await sql<LedgerMatch>`
    select id, serial, number, round, entrants, version_ids, unscored,
      array(select unnest(games) from replays where match_id = matches.id order by 1) as replays,
      (select json_agg(played order by seat) from (
        select seat, scores, ranks, tiebreaks, forfeits, faulty_games as "faultyGames", is_certain as "isCertain", problem is not null as "isFatal"
        from seats where match_id = matches.id
      ) as played) as seats
    from matches where tournament_id = ${tournamentId} and finished_at is not null and serial >= ${cursorValue(page) ?? 0}
    order by serial limit ${page.limit + 1}
  `.execute(db);
  return pageBySerial(rows, page);
}
