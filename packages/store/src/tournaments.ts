import { Refusal, type Seed } from "@hilltop/contract";
import type { Game } from "@hilltop/games";
import { type Selectable, sql } from "kysely";
import { lockArena, unsettle } from "./arenas.ts";
import { findContenders } from "./contenders.ts";
import type { Db, Tx } from "./db/connect.ts";
import type { Tables } from "./db/tables.ts";
import { bookLadderRound, readLadder } from "./ladders.ts";
import { bookRerun } from "./schedule.ts";

export type TournamentRow = Selectable<Tables["tournaments"]>;

export interface CurrentTournaments {
  live: TournamentRow;
  rerun: TournamentRow | undefined;
}

export async function findTournament(db: Db, id: string): Promise<TournamentRow> {
  const tournament = await db.selectFrom("tournaments").selectAll().where("id", "=", id).executeTakeFirst();
  if (!tournament) throw new Refusal(404, "There is no such tournament.");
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

export async function startRerun(
  tx: Tx,
  arenaId: number,
  game: Game,
  seed: Seed | undefined,
): Promise<string> {
  const arena = await lockArena(tx, arenaId);
  const running = (await currentTournaments(tx, arenaId)).rerun;
  if (running) throw new Refusal(409, `The rerun ${running.id} is still running. Wait for it, or cancel it.`);

  const contenders = await findContenders(tx, arenaId);
  const rerun = await tx
    .insertInto("tournaments")
    .values({
      arenaId,
      phase: "rerun",
      play: JSON.stringify({ ...arena.play, seed: seed ?? arena.play.seed }),
      previousSeed: JSON.stringify(arena.play.seed),
      rulesVersion: game.rulesVersion,
      lastVersionId: contenders.at(-1)?.id ?? 0,
    })
    .returningAll()
    .executeTakeFirstOrThrow();
  if (game.format === "ladder") {
    await bookLadderRound(tx, rerun, contenders, await readLadder(tx, rerun, game, contenders));
  } else await bookRerun(tx, rerun, game, contenders);
  await unsettle(tx, arena);
  return rerun.id;
}

export async function cancelRerun(tx: Tx, id: string): Promise<void> {
  const arena = await lockArena(tx, (await findTournament(tx, id)).arenaId);
  const { phase } = await findTournament(tx, id);
  if (phase === "cancelled") return;
  if (phase !== "rerun") throw new Refusal(409, "Only a rerun that is still running can be cancelled.");
  await endTournament(tx, id, "cancelled");
  await unsettle(tx, arena);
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

async function endTournament(tx: Tx, id: string, phase: "retired" | "cancelled"): Promise<void> {
  await tx.updateTable("tournaments").set({ phase, matchesToCome: 0 }).where("id", "=", id).execute();
  await tx.deleteFrom("tallies").where("tournamentId", "=", id).execute();
  await tx
    .deleteFrom("tasks")
    .using("matches")
    .whereRef("matches.id", "=", "tasks.matchId")
    .where("matches.tournamentId", "=", id)
    .execute();
}
