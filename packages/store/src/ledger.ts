import type { Problem } from "@hilltop/contract";
import type { Beginning, BookedMatch, Contest, Ledger, MatchResult, Plan } from "@hilltop/formats";
import { makeRandom, minBotsOf, rolesOf, termsOf } from "@hilltop/games";
import type { FatalFault } from "@hilltop/ranking";
import { type RawBuilder, sql } from "kysely";
import { findBookedMatches, findUnfinished } from "./booked-matches.ts";
import { bookMatches, type Scope } from "./bookings.ts";
import type { Tx } from "./db/connect.ts";
import { publishedFigures } from "./revisions/leaderboards.ts";
import { tablesOf, talliesOf } from "./revisions/tallies.ts";
import { beginRound, findResults, latestRounds } from "./rounds.ts";
import { RERUN_WINDOW } from "./tasks/turns.ts";

export interface StoredFault extends FatalFault {
  problem: Problem;
}

/** The ledger of a tournament in Postgres. It is good until the transaction ends. */
export function ledgerOf(scope: Scope): Ledger<StoredFault> {
  const [tx, id] = [scope.tx, scope.tournament.id];
  let contest: Promise<Contest<StoredFault>> | undefined;
  return {
    read: () => (contest ??= readContest(scope)),
    async book({ fixtures, round, booked = [], matchesToCome, gatherMs, finished }: Plan) {
      if (fixtures.length + booked.length > 0) contest = undefined;
      await bookMatches(scope, fixtures, round ? await beginRound(tx, id, round, fixtures.length) : 0);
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
  };
}

async function readContest(scope: Scope): Promise<Contest<StoredFault>> {
  const { tx, tournament, game, contenders } = scope;
  const { id, arenaId, play, phase } = tournament;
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
    seats: (entrants) => rolesOf(game, play.options, entrants),
    minBots: minBotsOf(game),
    roles: game.roles,
    settings: { ...play, ranking: termsOf(game, play).ranking },
    isRerun: phase === "rerun",
    room: phase === "rerun" ? RERUN_WINDOW - unfinished.filter(({ blocked }) => !blocked).length : Infinity,
    contenders,
    incumbents: new Set(contenders.flatMap(({ id, status }) => (status === "ranked" ? id : []))),
    building: rows[0]?.building ?? [],
    quietMs: () => findQuietMs(tx, arenaId),
    gatheredMs: rows[0]?.gatheredMs ?? 0,
    booked: new Set(rows[0]?.booked),
    unfinished,
    faults: await findFatalFaults(tx, id),
    random: (purpose) => makeRandom(`${play.seed} ${purpose}`),
    beginnings: (versionIds) => findBeginnings(scope, versionIds),
    departed: () => findDeparted(tx, arenaId),
    tablesWith: (versionId, others) => tablesOf(tx, id, versionId, [versionId, ...others]),
    rounds: () => latestRounds(tx, id),
    results(round = 0) {
      const found = results.get(round) ?? findResults(tx, id, round);
      results.set(round, found);
      return found;
    },
    published: () => publishedFigures(tx, arenaId, contenders),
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

const idsOf = ({ contenders }: Scope) => sql`${contenders.map(({ id }) => id)}::integer[]`;

/** Ordered by who played, so that a version's first fault doesn't depend on which worker was quicker. */
function findFatalFaults(tx: Tx, tournamentId: string): Promise<StoredFault[]> {
  return tx
    .selectFrom("seats")
    .innerJoin("matches", "matches.id", "seats.matchId")
    .select(["versionId", "versionIds", "problem"])
    .where("seats.tournamentId", "=", tournamentId)
    .where("problem", "is not", null)
    .orderBy("versionIds")
    .$castTo<StoredFault>()
    .execute();
}

function findDeparted(tx: Tx, arenaId: number) {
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
async function findBeginnings(scope: Scope, candidates: readonly number[]) {
  const isWhole = sql`not exists (select from seats where match_id = matches.id and problem is not null)`;
  const { rows } = await sql<Beginning & { id: number }>`
    select *, greatest(id, (select max(id) from versions where created_at <= first_result)) as newest
    from (
      select version_id as id, min(finished_at) as first_result, count(*) as matches_done,
        avg(mean) filter (where ${isWhole}) as score, avg((select avg(each) from unnest(tiebreaks) as each)) as tiebreak,
        coalesce(sum(faults), 0) as faults, sum(forfeits) as forfeits
      from seats join matches on matches.id = seats.match_id
      where version_id = any(${candidates}::integer[]) and seats.tournament_id = ${scope.tournament.id}
        and version_ids <@ ${idsOf(scope)}
      group by version_id
    ) as played
  `.execute(scope.tx);
  return new Map(rows.map((row) => [row.id, row]));
}
