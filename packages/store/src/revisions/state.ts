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

/** Those of the candidates that have finished a match against contenders. */
export async function findPlayed(
  tx: Tx,
  tournamentId: string,
  candidates: readonly number[],
  contenders: readonly number[],
): Promise<Set<number>> {
  const { rows } = await sql<{ id: number }>`
    select candidate as id from unnest(${candidates}::integer[]) as candidate
    where exists (
      select from seats join matches on matches.id = seats.match_id
      where version_id = candidate and seats.tournament_id = ${tournamentId}
        and version_ids <@ ${contenders}::integer[]
    )
  `.execute(tx);
  return new Set(rows.map(({ id }) => id));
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
