// An arena's records in Postgres, as a revision reads and writes them.
import type {
  Beginning,
  BookedMatch,
  History,
  MatchResult,
  Records,
  StoredFault,
  TournamentState,
} from "@hilltop/contest";
import type { Problem } from "@hilltop/contract";
import { type RawBuilder, sql } from "kysely";
import type { ArenaRow } from "./arenas.ts";
import { findBookedMatches, findUnfinished } from "./booked-matches.ts";
import { bookMatches, unbookVersions } from "./bookings.ts";
import type { Db, Tx } from "./db/connect.ts";
import { deleteMatches } from "./delete-matches.ts";
import { forgetIdleRevisions } from "./history.ts";
import { loadBracket } from "./revisions/brackets.ts";
import { loadBoard, loadCounted, publishRevision } from "./revisions/leaderboards.ts";
import { tablesOf, talliesOf } from "./revisions/tallies.ts";
import { beginRound, findResults, latestRounds } from "./rounds.ts";
import { hasContestWork } from "./tasks/overview.ts";
import { RERUN_WINDOW } from "./tasks/turns.ts";
import { type CompetitorRow, findCompetitors, saveVerdicts } from "./versions.ts";

const idsOf = (competitors: readonly CompetitorRow[]) => sql`${competitors.map(({ id }) => id)}::integer[]`;

/** The arena must be locked. They are good until the transaction ends. */
export function recordsOf(tx: Tx, arena: ArenaRow): Records<CompetitorRow> {
  return {
    competitors: () => findCompetitors(tx, arena.id),
    history: (tournament, competitors) => readHistory(tx, arena, tournament, competitors),
    async book(tournament, competitors, booking) {
      const [{ id }, { fixtures, round, draw, booked = [], matchesToCome, gatherMs, finished }] = [
        tournament,
        booking,
      ];
      if (draw) await beginRound(tx, id, [...draw], 0);
      const number = round ? await beginRound(tx, id, round, fixtures.length) : 0;
      await bookMatches(tx, { ...tournament, arenaId: arena.id }, competitors, booking, number);
      if (booked.length > 0)
        await sql`insert into booked_versions select ${id}, unnest(${booked}::integer[])`.execute(tx);
      const gatheringSince = gatherMs ? sql<Date>`coalesce(gathering_since, now())` : null;
      await tx
        .updateTable("tournaments")
        .set({ matchesToCome, gatheringSince })
        .where("id", "=", id)
        .execute();
      if (finished) await talliesOf(tx, id, finished);
    },
    unbook: (versionIds, breaksRounds) => unbookVersions(tx, versionIds, breaksRounds),
    saveVerdicts: (verdicts) => saveVerdicts(tx, verdicts, arena.now),
    async firstFaults(tournamentId, competitors, versionIds) {
      if (versionIds.length === 0) return new Map();
      const { rows } = await sql<{ versionId: number; firstFault: Problem }>`
        select distinct on (version_id) version_id, first_fault from seats join matches on matches.id = match_id
        where seats.tournament_id = ${tournamentId} and version_id = any(${versionIds}::integer[]) and first_fault is not null
        order by version_id, version_ids <@ ${idsOf(competitors)} desc, serial
      `.execute(tx);
      return new Map(rows.map(({ versionId, firstFault }) => [versionId, firstFault]));
    },
    board: (role, revision = arena.revision) => loadBoard(tx, arena.id, revision, role),
    bracket: () => loadBracket(tx, arena),
    dropIdle: (id) => deleteMatches(tx, sql`tournament_id = ${id} and is_idle and finished_at is null`),
    async forgetIdle(id, kept) {
      const old = sql`select id from matches where tournament_id = ${id} and is_idle and finished_at is not null order by serial desc offset ${kept}`;
      await deleteMatches(
        tx,
        sql`id in (${old}) and not exists (select from seats where match_id = matches.id and problem is not null)`,
      );
      await forgetIdleRevisions(tx, arena);
    },
    counted: () => loadCounted(tx, arena.id, arena.revision),
    publish: (revision) => publishRevision(tx, arena, revision),
    hasWork: () => hasContestWork(tx, arena.id),
  };
}

async function readHistory(
  tx: Tx,
  { id: arenaId, revision }: ArenaRow,
  { id, phase }: TournamentState,
  competitors: readonly CompetitorRow[],
): Promise<History> {
  const { rows } = await sql<{ building: number[]; booked: number[]; gatheredMs: number | null }>`
    select array(select version_id from booked_versions where tournament_id = ${id}) as booked,
      array(
        select version_id from tasks join users on users.id = user_id
        where arena_id = ${arenaId} and tasks.kind = 'build' and not blocked and coalesce(slow_until <= now(), true)
      ) as building,
      (select ${msSince(sql`gathering_since`)} from tournaments where id = ${id}) as gathered_ms
  `.execute(tx);
  const unfinished = await findUnfinished(tx, id);
  let matches: Promise<BookedMatch[]> | undefined;
  const results = new Map<number, Promise<MatchResult[]>>();
  return {
    room: phase === "rerun" ? RERUN_WINDOW - unfinished.filter(({ blocked }) => !blocked).length : Infinity,
    building: rows[0]?.building ?? [],
    quietMs: () => findQuietMs(tx, arenaId),
    gatheredMs: rows[0]?.gatheredMs ?? 0,
    booked: new Set(rows[0]?.booked),
    unfinished,
    faults: await findFatalFaults(tx, id),
    beginnings: (versionIds) => findBeginnings(tx, id, competitors, versionIds),
    departed: () => findDeparted(tx, arenaId),
    tablesWith: (versionId, others) => tablesOf(tx, id, versionId, [versionId, ...others]),
    rounds: () => latestRounds(tx, id),
    results(round = 0) {
      const found = results.get(round) ?? findResults(tx, id, round);
      results.set(round, found);
      return found;
    },
    counted: () => loadCounted(tx, arenaId, revision),
    matches: () => (matches ??= findBookedMatches(tx, id)),
    tallies: (members) => talliesOf(tx, id, members),
  };
}

const msSince = (time: RawBuilder<unknown>) =>
  sql<number>`1000 * extract(epoch from now() - ${time})::float8`;

async function findQuietMs(tx: Tx, arenaId: number): Promise<number> {
  const { quietMs } = await tx
    .selectFrom("bots")
    .innerJoin("versions", "versions.botId", "bots.id")
    .select(msSince(sql`max(greatest(versions.created_at, withdrawn_at))`).as("quietMs"))
    .where("arenaId", "=", arenaId)
    .executeTakeFirstOrThrow();
  return quietMs;
}

/** Ordered by who played, so that a version's first fault doesn't depend on which worker was quicker. */
function findFatalFaults(tx: Tx, tournamentId: string): Promise<StoredFault[]> {
  return tx
    .selectFrom("seats")
    .innerJoin("matches", "matches.id", "seats.matchId")
    .select(["versionId", "versionIds", "problem"])
    .where("seats.tournamentId", "=", tournamentId)
    .where("problem", "is not", null)
    .where("versionId", "is not", null)
    .orderBy("versionIds")
    .$castTo<StoredFault>()
    .execute();
}

export function findDeparted(tx: Db, arenaId: number) {
  return tx
    .selectFrom("versions")
    .innerJoin("bots", "bots.id", "versions.botId")
    .select(["versions.id", "ownerId"])
    .where("arenaId", "=", arenaId)
    .where(
      sql<boolean>`ban_reason is null and (status = 'replaced' or (withdrawn_at is not null and status <> 'disqualified'))`,
    )
    .execute();
}

/** A match that a fatal fault ended is done, but gives no score. */
async function findBeginnings(
  tx: Tx,
  tournamentId: string,
  competitors: readonly CompetitorRow[],
  candidates: readonly number[],
) {
  const isWhole = sql`not exists (select from seats where match_id = matches.id and problem is not null)`;
  const { rows } = await sql<Beginning & { id: number }>`
    select *, greatest(id, (select max(id) from versions where created_at <= first_result)) as newest
    from (
      select version_id as id, min(finished_at) as first_result, count(*) as matches_done,
        avg(mean) filter (where ${isWhole}) as score, avg((select avg(each) from unnest(tiebreaks) as each)) as tiebreak,
        sum(faults) as faults, sum(forfeits) as forfeits
      from seats join matches on matches.id = seats.match_id
      where version_id = any(${candidates}::integer[]) and seats.tournament_id = ${tournamentId}
        and version_ids <@ ${idsOf(competitors)}
      group by version_id
    ) as played
  `.execute(tx);
  return new Map(rows.map((row) => [row.id, row]));
}
