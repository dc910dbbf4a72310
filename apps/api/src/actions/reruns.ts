import { isDeepStrictEqual } from "node:util";
import { Refusal, type Seed } from "@hilltop/contract";
import { bookNext } from "@hilltop/formats";
import { type Game, termsOf } from "@hilltop/games";
import * as store from "@hilltop/store";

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

  const contenders = await store.findContenders(tx, arenaId);
  const rerun = await store.addTournament(tx, {
    arenaId,
    phase: "rerun",
    play: JSON.stringify({ ...arena.play, seed: seed ?? arena.play.seed }),
    previousSeed: JSON.stringify(arena.play.seed),
    rulesVersion: game.rulesVersion,
    lastVersionId: contenders.at(-1)?.id ?? 0,
  });
  // The next revision would book it too, but the rerun's progress should be right from the first answer.
  await bookNext(
    termsOf(game, rerun.play).format,
    store.ledgerOf({ tx, tournament: rerun, game, contenders }),
  );
  await store.unsettle(tx, arena);
  return rerun.id;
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
 * For an arena that is about to open again. If its seed has been shown, newcomers must not play on it: they are kept out
 * of the live tournament, and a rerun on a new seed takes its place. Returns the seed that the arena should now have.
 */
export async function leavePublishedSeed(
  tx: store.Tx,
  arena: store.ArenaRow,
  wanted: Seed,
): Promise<{ seed: Seed; needsRerun: boolean }> {
  const { live, rerun } = await store.currentTournaments(tx, arena.id);
  const published = await store.publishedSeeds(tx, arena.id);
  const isPublic = (seed: Seed): boolean => published.has(`${seed}`);
  const dropsRerun = rerun !== undefined && isPublic(rerun.play.seed);
  if (dropsRerun) await store.endTournament(tx, rerun.id, "cancelled");
  if (isPublic(live.play.seed)) await store.sealTournament(tx, live.id);
  return {
    seed: isPublic(wanted) ? store.makeSecret("seed") : wanted,
    needsRerun: dropsRerun || (!rerun && isPublic(live.play.seed)),
  };
}
