import type { Game } from "@hilltop/games";
import { countPairings, pairingsOf } from "@hilltop/ranking";
import { sql } from "kysely";
import { type ContenderRow, findContenders } from "./contenders.ts";
import type { Tx } from "./db/connect.ts";
import { notify } from "./db/notifications.ts";
import { matchLane } from "./tasks/lanes.ts";
import { nextTurn, RERUN_PRIORITY, RERUN_WINDOW } from "./tasks/priority.ts";
import { currentTournaments, type TournamentRow } from "./tournaments.ts";

export interface Fixture {
  /** By seat. */
  versions: readonly ContenderRow[];
  /** On a ladder. */
  number?: number;
}

/**
 * Adds the matches that a bot's versions still owe, in the live tournament and in its rerun. A ladder books
 * its own, at its next revision.
 */
export async function scheduleBot(tx: Tx, arenaId: number, game: Game, botId: string): Promise<void> {
  if (game.format === "ladder") return;
  const contenders = await findContenders(tx, arenaId);
  const { live, rerun } = await currentTournaments(tx, arenaId);
  for (const version of contenders.filter((contender) => contender.botId === botId)) {
    for (const tournament of rerun ? [live, rerun] : [live]) {
      const pairings = pairingsOf(version, contenders, game.seats(tournament.play.options));
      await addMatches(
        tx,
        tournament,
        pairings.map((versions) => ({ versions })),
        version.ownerId,
      );
    }
  }
}

/**
 * Books a round robin's rerun further, oldest versions first, until its window is full. Returns the first version
 * whose matches are still to be booked, if any. Late arrivals have had theirs from `scheduleBot`.
 */
export async function bookRerun(
  tx: Tx,
  rerun: TournamentRow,
  game: Game,
  contenders: readonly ContenderRow[],
): Promise<number | undefined> {
  const starters = contenders.filter(({ id }) => id <= rerun.lastVersionId);
  const booked = starters.filter(({ id }) => id <= rerun.bookedUpTo);
  const seats = game.seats(rerun.play.options);
  let waiting = await countWaiting(tx, rerun);
  for (const version of starters.slice(booked.length)) {
    if (waiting >= RERUN_WINDOW) break;
    const fixtures = pairingsOf(version, booked, seats).map((versions) => ({ versions }));
    waiting += await addMatches(tx, rerun, fixtures, null);
    booked.push(version);
  }
  const next = starters[booked.length]?.id;
  await tx
    .updateTable("tournaments")
    .set({
      bookedUpTo: next === undefined ? rerun.lastVersionId : next - 1,
      matchesToCome: countPairings(starters, seats) - countPairings(booked, seats),
    })
    .where("id", "=", rerun.id)
    .execute();
  return next;
}

/** Blocked matches and those of late arrivals don't count, or they could stop the rest from being booked. */
async function countWaiting(tx: Tx, rerun: TournamentRow): Promise<number> {
  const { count } = await tx
    .selectFrom("matches")
    .innerJoin("tasks", "tasks.matchId", "matches.id")
    .select(sql<number>`count(*)`.as("count"))
    .where("tournamentId", "=", rerun.id)
    .where("finishedAt", "is", null)
    .where(sql`greatest(version_ids[1], version_ids[2])`, "<=", rerun.bookedUpTo)
    .where("blocked", "=", false)
    .executeTakeFirstOrThrow();
  return count;
}

/** Returns how many of the fixtures the tournament didn't have yet. `userId` is whose turn in the queue they take. */
export async function addMatches(
  tx: Tx,
  tournament: TournamentRow,
  fixtures: readonly Fixture[],
  userId: string | null,
): Promise<number> {
  if (fixtures.length === 0) return 0;
  const priority =
    userId === null || tournament.phase === "rerun"
      ? sql`${RERUN_PRIORITY}::integer`
      : sql`${await nextTurn(tx, userId)}::integer + row_number() over (order by serial) - 1`;
  const seats = fixtures.map(({ versions }) => `{${versions.map(({ id }) => id)}}`);
  const numbers = fixtures.map(({ number = 0 }) => number);
  const lanes = fixtures.map(({ versions }) => matchLane(versions.map(({ language }) => language)));
  const { numAffectedRows } = await sql`
    with wanted as (
      select seats::integer[] as version_ids, number, lane
      from unnest(${seats}::text[], ${numbers}::integer[], ${lanes}::text[]) as given (seats, number, lane)
    ), added as (
      insert into matches (arena_id, tournament_id, version_ids, number)
      select ${tournament.arenaId}, ${tournament.id}, version_ids, number from wanted
      on conflict do nothing
      returning id, serial, arena_id, version_ids, number
    )
    insert into tasks (kind, arena_id, user_id, match_id, lane, priority)
    select 'match', arena_id, ${userId}, id, lane, ${priority}
    from added join wanted using (version_ids, number) order by serial
  `.execute(tx);
  await notify(tx, "tasks");
  return Number(numAffectedRows);
}

/** Drops the matches that these versions have yet to finish. A result that is on its way is dropped too. */
export async function unscheduleVersions(tx: Tx, versionIds: readonly number[]): Promise<void> {
  if (versionIds.length === 0) return;
  await tx
    .deleteFrom("matches")
    .using("tasks")
    .whereRef("tasks.matchId", "=", "matches.id")
    .where("finishedAt", "is", null)
    .where(sql<boolean>`version_ids && ${versionIds}::integer[]`)
    .execute();
}
