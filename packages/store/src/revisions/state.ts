import type { Problem } from "@hilltop/contract";
import type { FatalFault, UnfinishedMatch } from "@hilltop/ranking";
import { sql } from "kysely";
import type { Tx } from "../db/connect.ts";

export interface StoredFault extends FatalFault {
  problem: Problem;
}

/** Ordered by who played, so that a version's first fault doesn't depend on which worker was quicker. */
export function findFatalFaults(tx: Tx, tournamentId: string): Promise<StoredFault[]> {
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

export function findUnfinishedMatches(tx: Tx, tournamentId: string): Promise<UnfinishedMatch[]> {
  return tx
    .selectFrom("matches")
    .innerJoin("tasks", "tasks.matchId", "matches.id")
    .select(["versionIds", "blocked"])
    .where("tournamentId", "=", tournamentId)
    .where("finishedAt", "is", null)
    .execute();
}

/** The candidates that have finished a match against contenders, each with the newest version id at that time. */
export async function findPlayed(
  tx: Tx,
  tournamentId: string,
  candidates: readonly number[],
  contenders: readonly number[],
): Promise<Map<number, number>> {
  const { rows } = await sql<{ id: number; newest: number }>`
    select id, greatest(id, (select max(id) from versions where created_at <= first_result)) as newest
    from (
      select version_id as id, min(finished_at) as first_result
      from seats join matches on matches.id = seats.match_id
      where version_id = any(${candidates}::integer[]) and seats.tournament_id = ${tournamentId}
        and version_ids <@ ${contenders}::integer[]
      group by version_id
    ) as played
  `.execute(tx);
  return new Map(rows.map(({ id, newest }) => [id, newest]));
}

export async function findBuilding(tx: Tx, arenaId: number): Promise<number[]> {
  const builds = await tx
    .selectFrom("tasks")
    .select("versionId")
    .where((where) => where.and({ arenaId, kind: "build", blocked: false }))
    .execute();
  return builds.map(({ versionId }) => versionId as number);
}

export async function hasUnfinishedMatchAmong(
  tx: Tx,
  tournamentId: string,
  versionIds: readonly number[],
): Promise<boolean> {
  const match = await tx
    .selectFrom("matches")
    .select("id")
    .where("tournamentId", "=", tournamentId)
    .where("finishedAt", "is", null)
    .where(sql<boolean>`version_ids <@ ${versionIds}::integer[]`)
    .limit(1)
    .executeTakeFirst();
  return match !== undefined;
}

/** The versions older than this one have played all their matches against each other. */
export async function oldestUnfinishedPairing(tx: Tx, tournamentId: string): Promise<number | null> {
  const { newer } = await tx
    .selectFrom("matches")
    .select(sql<number | null>`min(greatest(version_ids[1], version_ids[2]))`.as("newer"))
    .where("tournamentId", "=", tournamentId)
    .where("finishedAt", "is", null)
    .executeTakeFirstOrThrow();
  return newer;
}
