import { Refusal, type Seed } from "@hilltop/contract";
import { bookNext, formatOf } from "@hilltop/formats";
import type { Game } from "@hilltop/games";
import * as store from "@hilltop/store";

export async function startRerun(
  tx: store.Tx,
  arenaId: number,
  game: Game,
  seed: Seed | undefined,
): Promise<string> {
  const arena = await store.lockArena(tx, arenaId);
  const running = (await store.currentTournaments(tx, arenaId)).rerun;
  if (running) throw new Refusal(409, `The rerun ${running.id} is still running. Wait for it, or cancel it.`);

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
  await bookNext(formatOf(game), store.ledgerOf({ tx, tournament: rerun, game, contenders }));
  await store.unsettle(tx, arena);
  return rerun.id;
}

export async function cancelRerun(tx: store.Tx, id: string): Promise<void> {
  const arena = await store.lockArena(tx, (await store.findTournament(tx, id)).arenaId);
  const { phase } = await store.findTournament(tx, id);
  if (phase === "cancelled") return;
  if (phase !== "rerun") throw new Refusal(409, "Only a rerun that is still running can be cancelled.");
  await store.endTournament(tx, id, "cancelled");
  await store.unsettle(tx, arena);
}
