import type { Game } from "@hilltop/games";
import { type LadderMatch, type LadderStep, stepLadder } from "@hilltop/ranking";
import { sql } from "kysely";
import type { ContenderRow } from "./contenders.ts";
import type { Tx } from "./db/connect.ts";
import { findFatalFaults, type StoredFault } from "./revisions/state.ts";
import { addMatches } from "./schedule.ts";
import type { TournamentRow } from "./tournaments.ts";

/** Where a ladder stands. It changes nothing. */
export async function readLadder(
  tx: Tx,
  tournament: TournamentRow,
  game: Game,
  contenders: readonly ContenderRow[],
): Promise<LadderStep<StoredFault>> {
  const { gamesPerMatch, gamesPerBot, options, seed } = tournament.play;
  return stepLadder({
    contenders,
    incumbents: new Set(contenders.flatMap(({ id, status }) => (status === "ranked" ? id : []))),
    matches: await findLadderMatches(tx, tournament.id, contenders),
    faults: await findFatalFaults(tx, tournament.id),
    seats: game.seats(options).length,
    gamesPerMatch,
    gamesPerBot,
    seed: String(seed),
  });
}

/** Adds the step's round. Each match takes the turn in the queue of the entrant that it was booked for. */
export async function bookLadderRound(
  tx: Tx,
  tournament: TournamentRow,
  contenders: readonly ContenderRow[],
  { round, matchesToCome }: LadderStep<StoredFault>,
): Promise<void> {
  await tx.updateTable("tournaments").set({ matchesToCome }).where("id", "=", tournament.id).execute();
  if (round.length === 0) return;
  const { last } = await tx
    .selectFrom("matches")
    .select(sql<number>`coalesce(max(number), 0)`.as("last"))
    .where("tournamentId", "=", tournament.id)
    .executeTakeFirstOrThrow();
  const byId = new Map(contenders.map((contender) => [contender.id, contender]));
  const fixtures = round.map(({ forId, versionIds }, index) => ({
    userId: (byId.get(forId) as ContenderRow).ownerId,
    versions: versionIds.map((id) => byId.get(id) as ContenderRow),
    number: last + 1 + index,
  }));
  for (const [userId, own] of Map.groupBy(fixtures, (fixture) => fixture.userId)) {
    await addMatches(tx, tournament, own, userId);
  }
}

/** Whether every match of the current round is finished or blocked. */
export async function hasRoundEnded(tx: Tx, tournamentId: string): Promise<boolean> {
  const open = await tx
    .selectFrom("matches")
    .innerJoin("tasks", "tasks.matchId", "matches.id")
    .select("matches.id")
    .where((where) => where.and({ tournamentId, blocked: false }))
    .where("finishedAt", "is", null)
    .limit(1)
    .executeTakeFirst();
  return open === undefined;
}

async function findLadderMatches(
  tx: Tx,
  tournamentId: string,
  contenders: readonly ContenderRow[],
): Promise<LadderMatch[]> {
  const { rows } = await sql<LadderMatch>`
    select version_ids, coalesce(blocked, false) as blocked,
      (select json_agg(ranks order by seat) from seats where seats.match_id = matches.id) as ranks
    from matches left join tasks on tasks.match_id = matches.id
    where tournament_id = ${tournamentId} and version_ids && ${contenders.map(({ id }) => id)}::integer[]
    order by number
  `.execute(tx);
  return rows;
}
