import type { Game } from "@hilltop/games";
import { pairingsOf } from "@hilltop/ranking";
import { sql } from "kysely";
import { type ContenderRow, findContenders } from "./contenders.ts";
import type { Tx } from "./db/connect.ts";
import { notify } from "./db/notifications.ts";
import { matchLane } from "./tasks/lanes.ts";
import { nextTurn, RERUN_PRIORITY } from "./tasks/priority.ts";
import { currentTournaments, type TournamentRow } from "./tournaments.ts";

/** Adds the matches that a bot's versions still owe, in the live tournament and in its rerun. */
export async function scheduleBot(tx: Tx, arenaId: number, game: Game, botId: string): Promise<void> {
  const contenders = await findContenders(tx, arenaId);
  const { live, rerun } = await currentTournaments(tx, arenaId);
  for (const version of contenders.filter((contender) => contender.botId === botId)) {
    for (const tournament of rerun ? [live, rerun] : [live]) {
      const pairings = pairingsOf(version, contenders, game.seats(tournament.play.options));
      await addMatches(tx, tournament, pairings, version.ownerId);
    }
  }
}

/** Skips pairings that the tournament already has. `userId` is whose turn in the queue they take. */
export async function addMatches(
  tx: Tx,
  tournament: TournamentRow,
  pairings: readonly ContenderRow[][],
  userId: string | null,
): Promise<void> {
  if (pairings.length === 0) return;
  const priority =
    userId === null || tournament.phase === "rerun"
      ? sql`${RERUN_PRIORITY}::integer`
      : sql`${await nextTurn(tx, userId)}::integer + row_number() over (order by serial) - 1`;
  const seats = pairings.map((versions) => `{${versions.map(({ id }) => id)}}`);
  const lanes = pairings.map((versions) => matchLane(versions.map(({ language }) => language)));
  await sql`
    with wanted as (
      select seats::integer[] as version_ids, lane from unnest(${seats}::text[], ${lanes}::text[]) as given (seats, lane)
    ), added as (
      insert into matches (arena_id, tournament_id, version_ids)
      select ${tournament.arenaId}, ${tournament.id}, version_ids from wanted
      on conflict do nothing
      returning id, serial, arena_id, version_ids
    )
    insert into tasks (kind, arena_id, user_id, match_id, lane, priority)
    select 'match', arena_id, ${userId}, id, lane, ${priority} from added join wanted using (version_ids) order by serial
  `.execute(tx);
  await notify(tx, "tasks");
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
