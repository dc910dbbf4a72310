import type { Problem } from "@hilltop/contract";
import { fatalFaultsOf } from "@hilltop/games";
import { buildBot, playTrial, type TrialGame } from "@hilltop/match";
import * as store from "@hilltop/store";
import { gameOf, type Job } from "../context.ts";

/** Builds a version and gives it a trial. Then it is rejected, or gets its matches. */
export const buildVersion: Job = async (context, task, signal) => {
  const { db, pool } = context;
  const version = await store.findVersionById(db, task.versionId as number);
  const game = gameOf(context, await store.findArena(db, { id: task.arenaId }));
  const { live } = await store.currentTournaments(db, task.arenaId);

  const built = await buildBot(game, await store.loadSource(db, version.programId));
  // Only a fatal fault fails a trial, so without any there is nothing to learn from one.
  const trial =
    "program" in built && fatalFaultsOf(game, live.play.onFault).length > 0
      ? await playTrial({
          game,
          role: version.role,
          program: built.program,
          settings: live.play,
          signal,
          pool,
        })
      : [];

  await db.transaction().execute(async (tx) => {
    const arena = await store.lockArena(tx, task.arenaId);
    if (!(await store.finishTask(tx, task))) return;
    const problem: Problem | null =
      "problem" in built ? { kind: "build", ...built.problem } : await saveFailedTrial(tx, version, trial);
    await store.setVersionStatus(tx, version.versionId, problem ? "rejected" : "playing", problem);
    if ("program" in built && !problem) {
      await store.saveProgram(tx, version.programId, built.program);
      await store.scheduleBot(tx, arena.id, game, version.id);
    }
    await store.unsettle(tx, arena);
  });
};

/** Keeps the game in which the version had a fatal fault, if there is one, so that its problem has a replay. */
async function saveFailedTrial(
  tx: store.Tx,
  version: store.BotRow,
  trial: readonly TrialGame[],
): Promise<Problem | null> {
  const failed = trial.find(({ seats, game }) => game.seats[seats.indexOf("entrant")]?.fault?.fatal);
  if (!failed) return null;
  const games = [{ ...failed.game, number: 1 }];
  const occupants = failed.seats.map((seat) =>
    seat === "entrant" ? version : { ...seat.houseBot, versionId: null, ownerId: null },
  );
  const matchId = await store.addUnrankedMatch(tx, version.arenaId);
  await store.saveResult(tx, matchId, { occupants, games, replays: store.packReplays(games) });
  return store.fatalProblem(matchId, games, failed.seats.indexOf("entrant"));
}
