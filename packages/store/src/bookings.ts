import type { Booking, Fixture, TournamentState } from "@hilltop/contest";
import { mostMemoryMb, needsToPlay } from "@hilltop/sandbox";
import { sql } from "kysely";
import { anyOf, type Tx } from "./db/connect.ts";
import { deleteMatches } from "./delete-matches.ts";
import { addMatchTasks } from "./tasks/add.ts";
import type { CompetitorRow } from "./versions.ts";

/** Adds the fixtures that the tournament doesn't have yet, each with a task. `round` is 0 for those that are in none. */
export async function bookMatches(
  tx: Tx,
  { id, arenaId, phase, play }: TournamentState & { arenaId: number },
  contenders: readonly CompetitorRow[],
  { fixtures, isNumbered, maxCopies, isIdle = false }: Booking,
  round: number,
) {
  if (fixtures.length === 0) return;
  // Each round is numbered from 1, so that a field gets the same seeds however many rounds came before it.
  const number = sql`place + (select coalesce(max(number), 0) from matches where tournament_id = ${id} and round = ${round})`;
  const { rows } = await sql<{ matchId: string; place: number }>`
    with wanted as (
      select "versionIds" as version_ids, coalesce(number, ${isNumbered ? number : sql`0`}) as number, entrants, coalesce(stage, 0) as stage, place
      from rows from (json_to_recordset(${JSON.stringify(fixtures)}) as ("versionIds" integer[], number integer, entrants integer, stage integer))
        with ordinality as given ("versionIds", number, entrants, stage, place)
    ), added as (
      insert into matches (arena_id, tournament_id, version_ids, number, round, entrants, stage, is_idle)
      select ${arenaId}, ${id}, version_ids, number, ${round}, entrants, stage, ${isIdle} from wanted order by place
      on conflict do nothing returning id, version_ids, number
    ), counted as (
      update tournaments set matches_booked = matches_booked + (select count(*) from added) where id = ${id}
    )
    select id as match_id, place from added join wanted using (version_ids, number) order by place
  `.execute(tx);

  const byId = new Map(contenders.map((contender) => [contender.id, contender]));
  const tasks = rows.map(({ matchId, place }) => {
    const { versionIds, forId } = fixtures[place - 1] as Fixture;
    const versions = [forId, ...versionIds].map((each) => byId.get(each) as CompetitorRow);
    const [slowest] = versions.toSorted(
      (a, b) => +b.isOwnerSlow - +a.isOwnerSlow || b.jobCost - a.jobCost,
    ) as [CompetitorRow];
    return {
      ...{ matchId, firstGame: 1, lastGame: play.gamesPerMatch },
      memoryMb: memoryOf(versions.slice(1), play.memoryMb, maxCopies),
      languages: needsToPlay(versions),
      payer: phase === "rerun" || isIdle ? null : { userId: slowest.ownerId, cost: slowest.jobCost },
    };
  });
  await addMatchTasks(tx, arenaId, tasks, isIdle);
}

/** The most memory that the bots in these seats may take together. */
export function memoryOf(
  seated: readonly Pick<CompetitorRow, "language" | "runtime" | "style">[],
  memoryMb: number,
  maxCopies: number,
): number {
  const each = seated.map(({ language, runtime, style }) =>
    mostMemoryMb({ language, runtime: runtime ?? undefined, style: style ?? "program" }, memoryMb, maxCopies),
  );
  return each.reduce((total, own) => total + own, 0);
}

/**
 * Drops the work that these versions have yet to finish. A result that is on its way is dropped too. The matches of a round
 * stay unless `breaksRounds` is set, since everyone else in it would have to start again.
 */
export async function unbookVersions(
  tx: Tx,
  versionIds: readonly number[],
  breaksRounds = false,
): Promise<void> {
  if (versionIds.length === 0) return;
  await tx.deleteFrom("tasks").where("versionId", "=", anyOf(versionIds)).execute();
  await tx.deleteFrom("bookedVersions").where("versionId", "=", anyOf(versionIds)).execute();
  await deleteMatches(
    tx,
    sql`id in (select match_id from tasks) and version_ids && ${versionIds}::integer[] and (round = 0 or ${breaksRounds})`,
  );
}

export async function isBooked(tx: Tx, versionId: number): Promise<boolean> {
  const { rows } = await sql`
    select from tasks join matches on matches.id = match_id where ${versionId} = any(version_ids) limit 1
  `.execute(tx);
  return rows.length > 0;
}
