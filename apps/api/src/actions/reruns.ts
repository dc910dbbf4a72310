import { isDeepStrictEqual } from "node:util";
import { Refusal, type Seed } from "@hilltop/contract";
import type { Game } from "@hilltop/games";
import * as store from "@hilltop/store";
import { type Context, gameOf } from "../context.ts";

export async function startRerun(
  tx: store.Tx,
  arenaId: number,
  game: Game,
  seed: Seed | undefined,
): Promise<string> {
  const arena = await store.lockArena(tx, arenaId);
  const { live, rerun: running } = await store.currentTournaments(tx, arenaId);
  if (running) throw new Refusal(409, `The rerun ${running.id} is still running. Wait for it, or cancel it.`);
  if (
    live.sealedAtVersion !== null &&
    (await store.publishedSeeds(tx, arenaId)).has(`${seed ?? arena.play.seed}`)
  ) {
    throw new Refusal(
      409,
      "That seed has been shown, and newcomers would play on it. Choose another.",
      "seed",
    );
  }

  return (await store.beginRerun(tx, arena, game, { ...arena.play, seed: seed ?? arena.play.seed })).id;
}

/** Where no match has been booked yet, there is nothing to rerun, and new settings apply at once. */
export async function applyIfUnplayed(tx: store.Tx, arenaId: number): Promise<void> {
  const arena = await store.lockArena(tx, arenaId);
  const { live, rerun } = await store.currentTournaments(tx, arenaId);
  if (rerun || arena.closed || isDeepStrictEqual(live.play, arena.play)) return;
  const isApplied = await store.resetTournament(tx, live.id, arena.play);
  if (isApplied && (await store.countBots(tx, arenaId)) > 0) await store.unsettle(tx, arena);
}

export async function cancelRerun(tx: store.Tx, id: string): Promise<void> {
  const arena = await store.lockArena(tx, (await store.findTournament(tx, id)).arenaId);
  const { phase } = await store.findTournament(tx, id);
  if (phase === "cancelled") return;
  if (phase !== "rerun") throw new Refusal(409, "Only a rerun that is still running can be cancelled.");
  await store.endTournament(tx, id, "cancelled");
  await store.unsettle(tx, arena);
}

/**
 * Call this after changing an arena's times or extensions, with the arena as it was before. If it is open to someone again
 * and its seed has been shown, newcomers must not play on that: they are kept out of the live tournament, and a rerun on a new
 * seed takes its place.
 */
export async function followCalendar(tx: store.Tx, context: Context, before: store.ArenaRow): Promise<void> {
  if (!(await store.followCalendar(tx, before))) return;
  const { id, play } = await store.lockArena(tx, before.id);
  const { live, rerun } = await store.currentTournaments(tx, id);
  const published = await store.publishedSeeds(tx, id);
  const isPublic = (seed: Seed): boolean => published.has(`${seed}`);
  const dropsRerun =
    rerun !== undefined && (isPublic(rerun.play.seed) || rerun.id === before.finalTournamentId);
  if (dropsRerun) await cancelRerun(tx, rerun.id);
  if (isPublic(live.play.seed)) await store.sealTournament(tx, live.id);
  if (isPublic(play.seed))
    await store.updateArena(tx, id, { play: JSON.stringify({ ...play, seed: store.makeSecret("seed") }) });
  const needsRerun =
    rerun && !dropsRerun ? false : isPublic(live.play.seed) || (!!rerun && isPublic(rerun.play.seed));
  if (needsRerun) await startRerun(tx, id, gameOf(context, before), undefined);
}
