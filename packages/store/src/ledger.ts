import type { Problem } from "@hilltop/contract";
import type { BookedMatch, Contest, Ledger, Plan } from "@hilltop/formats";
import { makeRandom } from "@hilltop/games";
import type { FatalFault } from "@hilltop/ranking";
import { type RawBuilder, sql } from "kysely";
import { bookMatches, type Scope } from "./bookings.ts";
import type { Tx } from "./db/connect.ts";
import { talliesOf } from "./revisions/tallies.ts";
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
    async book({ fixtures, booked = [], matchesToCome, finished }: Plan) {
      if (fixtures.length + booked.length > 0) contest = undefined;
      await bookMatches(scope, fixtures);
      if (booked.length > 0)
        await sql`insert into booked_versions select ${id}, unnest(${booked}::integer[])`.execute(tx);
      await tx.updateTable("tournaments").set({ matchesToCome }).where("id", "=", id).execute();
      if (finished) await talliesOf(tx, id, finished);
    },
  };
}

async function readContest(scope: Scope): Promise<Contest<StoredFault>> {
  const { tx, tournament, game, contenders } = scope;
  const { id, arenaId, play, phase } = tournament;
  const { rows } = await sql<{ building: number[]; booked: number[] }>`
    select array(select version_id from booked_versions where tournament_id = ${id}) as booked,
      array(select version_id from tasks where arena_id = ${arenaId} and kind = 'build' and not blocked) as building
  `.execute(tx);
  const unfinished = await findMatches(scope, sql`finished_at is null`);
  let matches: Promise<BookedMatch[]> | undefined;
  return {
    seats: game.seats(play.options),
    settings: play,
    isRerun: phase === "rerun",
    room: phase === "rerun" ? RERUN_WINDOW - unfinished.filter(({ blocked }) => !blocked).length : Infinity,
    contenders,
    incumbents: new Set(contenders.flatMap(({ id, status }) => (status === "ranked" ? id : []))),
    building: rows[0]?.building ?? [],
    booked: new Set(rows[0]?.booked),
    unfinished,
    faults: await findFatalFaults(tx, id),
    random: (purpose) => makeRandom(`${play.seed} ${purpose}`),
    firstResults: (versionIds) => findFirstResults(scope, versionIds),
    matches: () => (matches ??= findMatches(scope, sql`version_ids && ${idsOf(scope)}`)),
    tallies: (members) => talliesOf(tx, id, members),
  };
}

const idsOf = ({ contenders }: Scope) => sql`${contenders.map(({ id }) => id)}::integer[]`;

async function findMatches({ tx, tournament }: Scope, condition: RawBuilder<unknown>) {
  const { rows } = await sql<BookedMatch>`
    select version_ids, exists (select from tasks where match_id = matches.id and blocked) as blocked,
      (select json_agg(ranks order by seat) from seats where seats.match_id = matches.id) as ranks
    from matches where tournament_id = ${tournament.id} and ${condition} order by number, serial
  `.execute(tx);
  return rows;
}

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

async function findFirstResults(scope: Scope, candidates: readonly number[]) {
  const { rows } = await sql<{ id: number; newest: number }>`
    select id, greatest(id, (select max(id) from versions where created_at <= first_result)) as newest
    from (
      select version_id as id, min(finished_at) as first_result
      from seats join matches on matches.id = seats.match_id
      where version_id = any(${candidates}::integer[]) and seats.tournament_id = ${scope.tournament.id}
        and version_ids <@ ${idsOf(scope)}
      group by version_id
    ) as played
  `.execute(scope.tx);
  return new Map(rows.map(({ id, newest }) => [id, newest]));
}
