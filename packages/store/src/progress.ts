import type { Progress } from "@hilltop/contract";
import { sql } from "kysely";
import type { ArenaRow } from "./arenas.ts";
import type { Db } from "./db/connect.ts";
import { currentTournaments } from "./tournaments.ts";

export interface TournamentProgress {
  matchesDone: number;
  matchesTotal: number;
  /** Of one of its blocked matches. */
  blockedReason: string | null;
}

export function tournamentProgress(db: Db, tournamentId: string): Promise<TournamentProgress> {
  return db
    .selectFrom("matches")
    .leftJoin("tasks", (join) =>
      join.onRef("tasks.matchId", "=", "matches.id").on("tasks.blocked", "=", true),
    )
    .select([
      sql<number>`count(finished_at)`.as("matchesDone"),
      sql<number>`count(*) + (select matches_to_come from tournaments where id = ${tournamentId})`.as(
        "matchesTotal",
      ),
      sql<string | null>`min(last_error)`.as("blockedReason"),
    ])
    .where("tournamentId", "=", tournamentId)
    .executeTakeFirstOrThrow();
}

export async function arenaProgress(db: Db, arena: ArenaRow): Promise<Progress> {
  const { live, rerun } = await currentTournaments(db, arena.id);
  const tournamentId = (rerun ?? live).id;
  const { matchesDone, matchesTotal } = await tournamentProgress(db, tournamentId);
  const tasks = await db
    .selectFrom("tasks")
    .select([
      sql<number>`count(*) filter (where kind = 'build')`.as("building"),
      sql<number>`count(*) filter (where blocked)`.as("blocked"),
    ])
    .where("arenaId", "=", arena.id)
    .executeTakeFirstOrThrow();
  const { slug, revision, settled } = arena;
  return {
    arena: slug,
    revision,
    settled,
    tournamentId,
    rerun: !!rerun,
    matchesDone,
    matchesTotal,
    ...tasks,
  };
}
