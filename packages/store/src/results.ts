import { gamePath, type Problem } from "@hilltop/contract";
import type { GameRecord, SeatRecord } from "@hilltop/match";
import { isForfeit } from "@hilltop/match/outcome";
import { mean } from "@hilltop/ranking";
import { sql } from "kysely";
import { lockShared } from "./db/arena-lock.ts";
import { anyOf, type Db, type Tx, withoutWaitingForDisk } from "./db/connect.ts";
import type { PackedReplays } from "./replay-format.ts";
import { revisionAfter } from "./tasks/add.ts";

export interface Occupant {
  versionId: number | null;
  ownerId: string | null;
  name: string;
  role: string;
}

export interface MatchResult {
  occupants: readonly Occupant[];
  games: readonly GameRecord[];
  replays: readonly PackedReplays[];
}

/** While more results are coming, a revision waits this long to take in several. */
const GATHER_MS = 500;

type Finished = MatchResult & { matchId: string };

/**
 * Stores ranked matches' results, strikes off their tasks and asks for a revision. That is one statement under the shared lock, so
 * results wait only for a revision. One that a power cut takes is played again. Gives those whose tasks were still owed.
 */
export async function saveRankedResults<Result extends Finished & { taskId: number }>(
  db: Db,
  arenaId: number,
  results: readonly Result[],
): Promise<Result[]> {
  if (results.length === 0) return [];
  const { rows } = await sql<{ id: string }>`
    with locked as (${lockShared(arenaId)}),
    owed as (
      delete from tasks using locked where id = ${anyOf(results.map(({ taskId }) => taskId))} returning id, match_id, ${withoutWaitingForDisk}
    ),
    parts as (delete from match_parts where match_id in (select match_id from owed)),
    ${revisionAfter(arenaId, GATHER_MS)},
    ${writing(results)}
  `.execute(db);
  const stored = new Set(rows.map(({ id }) => id));
  return results.filter(({ matchId }) => stored.has(matchId));
}

export async function saveResult(tx: Tx, matchId: string, result: MatchResult): Promise<void> {
  await sql`with owed as (select ${matchId}::uuid as match_id), ${writing([{ ...result, matchId }])}`.execute(
    tx,
  );
}

function seatRowsOf({ matchId, occupants, games }: Finished) {
  return occupants.map(({ versionId, ownerId, name, role }, seat) => {
    const records = games.map((game) => game.seats[seat] as SeatRecord);
    const scores = records.map(({ score }) => score);
    const { firstFault, faultyGames, ...counts } = faultsOf(matchId, games, seat);
    const fatal = games.find((game) => game.seats[seat]?.fault?.fatal);
    return {
      ...{
        match_id: matchId,
        seat,
        version_id: versionId,
        owner_id: ownerId,
        name,
        role,
        scores,
        mean: mean(scores),
      },
      ...{ ...counts, faulty_games: faultyGames, first_fault: firstFault, is_certain: !!games[0]?.isCertain },
      ranks: records.map(({ rank }) => rank),
      tiebreaks: records.some(({ tiebreak }) => tiebreak !== null)
        ? records.map(({ tiebreak }) => tiebreak ?? 0)
        : null,
      teams: records.some(({ team }) => team !== undefined) ? records.map(({ team }) => team ?? null) : null,
      problem: fatal ? problemIn(matchId, fatal, seat) : null,
    };
  });
}

/** The end of a `with` statement. It stores the results of the matches in that statement's query `owed`, and selects their ids. */
function writing(results: readonly Finished[]) {
  const seats = results.flatMap(seatRowsOf);
  const seatColumns = sql.raw(Object.keys(seats[0] ?? {}).join());
  const matches = results.map(({ matchId, games }) => ({
    ...{ id: matchId, games: games.length },
    unscored: games.flatMap(({ number, ending }) => (ending === "unscored" ? number : [])),
  }));
  const replays = results.flatMap(({ matchId, replays }) =>
    replays.map(
      (row) =>
        sql`(${matchId}::uuid, ${row.games}::integer[], ${row.format}::smallint, ${row.notable}::boolean, ${row.content}::bytea)`,
    ),
  );
  return sql`
    done as (
      update matches set games = given.games, unscored = given.unscored, finished_at = clock_timestamp()
      from json_populate_recordset(null::matches, ${JSON.stringify(matches)}) as given
      where matches.id = given.id and matches.id = any(array(select match_id from owed)) returning matches.id, matches.tournament_id
    ), seated as (
      insert into seats (tournament_id, ${seatColumns})
      select done.tournament_id, ${seatColumns} from done join json_populate_recordset(null::seats, ${JSON.stringify(seats)}) on match_id = done.id
    ), kept as (
      insert into replays (match_id, games, format, notable, content)
      select * from (values ${sql.join(replays)}) as given where column1 in (select id from done)
    )
    select id from done`;
}

export async function addUnrankedMatch(tx: Tx, arenaId: number, challengeId?: string): Promise<string> {
  const { id } = await tx
    .insertInto("matches")
    .values({ arenaId, challengeId, versionIds: [] })
    .returning("id")
    .executeTakeFirstOrThrow();
  return id;
}

export function faultsOf(matchId: string, games: readonly GameRecord[], seat: number) {
  const faulty = games.filter(({ seats }) => seats[seat]?.fault ?? seats[seat]?.error);
  return {
    faults: faulty.length,
    faultyGames: faulty.map(({ number }) => number),
    forfeits: faulty.filter((game) => isForfeit(game, seat)).length,
    firstFault: faulty[0] ? problemIn(matchId, faulty[0], seat) : null,
  };
}

export function problemIn(matchId: string, game: GameRecord, seat: number): Problem | null {
  const fault = game.seats[seat]?.fault ?? game.seats[seat]?.error;
  if (!fault) return null;
  const { kind, message, file, line, stack } = fault;
  return { kind, message, file, line, stack, replay: gamePath(matchId, game.number) };
}
