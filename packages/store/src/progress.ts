import type { Progress } from "@hilltop/contract";
import { sql } from "kysely";
import type { ArenaRow } from "./arenas.ts";
import { countBots } from "./bots.ts";
import type { Db } from "./db/connect.ts";

export interface TournamentProgress {
  matchesDone: number;
  matchesTotal: number;
  /** Why one of its matches is blocked, or null if none is. */
  blockedReason: string | null;
}

export function tournamentProgress(db: Db, tournamentId: string): Promise<TournamentProgress> {
  return db
    .selectFrom("tournaments")
    .select([
      sql<number>`matches_booked - (
        select count(*) from matches where tournament_id = ${tournamentId} and finished_at is null
      )`.as("matchesDone"),
      sql<number>`matches_booked + matches_to_come`.as("matchesTotal"),
      sql<string | null>`(
        select min(last_error) from tasks join matches on matches.id = match_id
        where blocked and tournament_id = ${tournamentId}
      )`.as("blockedReason"),
    ])
    .where("id", "=", tournamentId)
    .executeTakeFirstOrThrow();
}

export type Work = Omit<Progress, "opened" | "frozen" | "closed" | "closesAt">;

export async function arenaProgress(db: Db, arena: ArenaRow): Promise<Work> {
  const current = db
    .selectFrom("tournaments")
    .select(["id", "phase", "bracket"])
    .where("arenaId", "=", arena.id);
  const inPlay = await current.where("phase", "in", ["live", "rerun"]).orderBy("phase").execute();
  const { id: tournamentId, phase } = inPlay.at(-1) as (typeof inPlay)[number];
  const { matchesDone, matchesTotal } = await tournamentProgress(db, tournamentId);
  const tasks = await db
    .selectFrom("tasks")
    .select([
      sql<number>`count(*) filter (where kind = 'build')`.as("building"),
      sql<number>`count(*) filter (where blocked)`.as("blocked"),
    ])
    .where("arenaId", "=", arena.id)
    .where((where) => where.or([where("kind", "=", "build"), where("blocked", "=", true)]))
    .executeTakeFirstOrThrow();
  const [{ slug, revision, edition, settled, final }, bots] = [arena, await countBots(db, arena.id)];
  const work = { bots, tournamentId, rerun: phase === "rerun", matchesDone, matchesTotal, ...tasks };
  return {
    arena: slug,
    revision,
    settled,
    final,
    edition,
    revealedRounds: inPlay[0]?.bracket?.revealed ?? 0,
    ...work,
  };
}
