import { matchSeed } from "@hilltop/match";
import * as store from "@hilltop/store";
import { gameOf, type Job } from "../context.ts";
import { playInSlices } from "../slices.ts";

/** While more results are coming, a revision waits this long to take in several. */
const GATHER_MS = 500;

export const playRankedMatch: Job = async (context, task, signal) => {
  const { db } = context;
  const match = await store.findMatch(db, task.matchId as string);
  if (!match?.tournamentId) return;
  const game = gameOf(context, await store.findArena(db, { id: task.arenaId }));
  const { id: tournamentId, play, rulesVersion } = await store.findTournament(db, match.tournamentId);
  if (rulesVersion !== game.rulesVersion) {
    throw new Error(
      `This tournament is played by version ${rulesVersion} of the rules, and the worker has version ` +
        `${game.rulesVersion}. Rerun the arena.`,
    );
  }

  const occupants = await Promise.all(match.versionIds.map((id) => store.findVersionById(db, id)));
  const programs = await Promise.all(occupants.map(({ programId }) => store.loadProgram(db, programId)));
  const seed = matchSeed(play.seed, match.number);
  const games = await playInSlices(context, task, match.versionIds, {
    game,
    programs,
    settings: play,
    seed,
    signal,
  });
  if (!games) return;
  const replays = store.packReplays(games);

  await db.transaction().execute(async (tx) => {
    await store.lockArena(tx, task.arenaId);
    if (!(await store.finishTask(tx, task))) return;
    await store.saveResult(tx, match.id, { occupants, games, replays });
    if (game.format !== "ladder") {
      await store.requestRevision(
        tx,
        task.arenaId,
        (await store.hasContestWork(tx, task.arenaId)) ? GATHER_MS : 0,
      );
    } else if (await store.hasRoundEnded(tx, tournamentId)) await store.requestRevision(tx, task.arenaId);
    else await store.notify(tx, "arenas", String(task.arenaId));
  });
  for (const { fault } of games.flatMap(({ seats }) => seats)) {
    if (fault) context.metrics.botFaults.inc({ kind: fault.kind });
  }
};
