import type { PlaySettings } from "@hilltop/contract";
import { type Insertable, type Selectable, sql } from "kysely";
import type { Db, Tx } from "./db/connect.ts";
import type { Tables } from "./db/tables.ts";
import { NotFound } from "./errors.ts";

export type TournamentRow = Selectable<Tables["tournaments"]>;

export interface CurrentTournaments {
  live: TournamentRow;
  rerun: TournamentRow | undefined;
}

export async function findTournament(db: Db, id: string): Promise<TournamentRow> {
  const tournament = await db.selectFrom("tournaments").selectAll().where("id", "=", id).executeTakeFirst();
  if (!tournament) throw new NotFound("There is no such tournament.");
  return tournament;
}

export async function currentTournaments(db: Db, arenaId: number): Promise<CurrentTournaments> {
  const [live, rerun] = await db
    .selectFrom("tournaments")
    .selectAll()
    .where("arenaId", "=", arenaId)
    .where("phase", "in", ["live", "rerun"])
    .orderBy("phase")
    .execute();
  if (!live) throw new Error(`Arena ${arenaId} has no live tournament.`);
  return { live, rerun };
}

export function addTournament(tx: Tx, tournament: Insertable<Tables["tournaments"]>): Promise<TournamentRow> {
  return tx.insertInto("tournaments").values(tournament).returningAll().executeTakeFirstOrThrow();
}

/** What its matches are played with. */
export const playOf = ({ play, sleepIsFree }: Pick<TournamentRow, "play" | "sleepIsFree">) => ({
  ...play,
  sleepIsFree,
});

/** The seeds that anyone may have read: those that were final, and those of tournaments that have been replaced. */
export async function publishedSeeds(db: Db, arenaId: number): Promise<Set<string>> {
  const rows = await db
    .selectFrom("tournaments")
    .select(["phase", "wasFinal", "play"])
    .where("arenaId", "=", arenaId)
    .execute();
  const liveSeed = `${rows.find(({ phase }) => phase === "live")?.play.seed}`;
  const shown = rows.filter(
    ({ phase, wasFinal, play }) => wasFinal || (phase === "retired" && `${play.seed}` !== liveSeed),
  );
  return new Set(shown.map(({ play }) => `${play.seed}`));
}

/** Gives a tournament that has no match yet these settings. Returns false, and changes nothing, if it has one. */
export async function resetTournament(tx: Tx, id: string, play: PlaySettings): Promise<boolean> {
  const { numUpdatedRows } = await tx
    .updateTable("tournaments")
    .set({ play: JSON.stringify(play) })
    .where("id", "=", id)
    .where(sql<boolean>`not exists (select from matches where tournament_id = ${id})`)
    .executeTakeFirst();
  if (numUpdatedRows > 0n) await tx.deleteFrom("bookedVersions").where("tournamentId", "=", id).execute();
  return numUpdatedRows > 0n;
}

/** Keeps all versions that are submitted from now on out of this tournament. */
export async function sealTournament(tx: Tx, id: string): Promise<void> {
  await sql`
    update tournaments set sealed_at_version = (select coalesce(max(id), 0) from versions)
    where id = ${id} and sealed_at_version is null
  `.execute(tx);
}

/** Swaps the live tournament for its complete rerun. */
export async function promoteRerun(tx: Tx, live: TournamentRow, rerun: TournamentRow): Promise<void> {
  await endTournament(tx, live.id, "retired");
  await tx.updateTable("tournaments").set({ phase: "live" }).where("id", "=", rerun.id).execute();
  await sql`
    update arenas set play = jsonb_set(arenas.play, '{seed}', rerun.play -> 'seed')
    from tournaments rerun
    where rerun.id = ${rerun.id} and arenas.id = rerun.arena_id and arenas.play -> 'seed' = rerun.previous_seed
  `.execute(tx);
}

export async function endTournament(tx: Tx, id: string, phase: "retired" | "cancelled"): Promise<void> {
  await tx.updateTable("tournaments").set({ phase, matchesToCome: 0 }).where("id", "=", id).execute();
  for (const table of ["tallies", "bookedVersions"] as const) {
    await tx.deleteFrom(table).where("tournamentId", "=", id).execute();
  }
  const open = tx
    .selectFrom("matches")
    .select("id")
    .where("tournamentId", "=", id)
    .where("finishedAt", "is", null);
  for (const table of ["tasks", "matchParts"] as const) {
    await tx.deleteFrom(table).where("matchId", "in", open).execute();
  }
}
