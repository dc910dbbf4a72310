import type { Game } from "@hilltop/games";
import { buildBot, buildHouseBot, playMatch } from "@hilltop/match";
import type { Program } from "@hilltop/sandbox";
import * as store from "@hilltop/store";
import { gameOf, type Job } from "../context.ts";

interface Player {
  occupant: store.Occupant;
  program: Program;
}

/** Builds a source that hasn't been submitted, and plays a few unranked games with it. */
export const playTry: Job = async (context, task, signal) => {
  const { db, pool } = context;
  const attempt = await store.findTry(db, task.tryId as string);
  const game = gameOf(context, await store.findArena(db, { id: task.arenaId }));
  const finish = (save: (tx: store.Tx) => Promise<void>) =>
    db.transaction().execute(async (tx) => (await store.finishTask(tx, task)) && save(tx));

  const known = await store.findProgram(db, attempt.programId);
  const built = known
    ? { program: known }
    : await buildBot(game, await store.loadSource(db, attempt.programId));
  if ("problem" in built) {
    await finish((tx) => store.finishTry(tx, attempt.id, { kind: "build", ...built.problem }, null));
    return;
  }

  const opponent = await findOpponent(db, game, attempt);
  const lane = store.matchLane(opponent ? [opponent.program.language] : []);
  if (lane !== store.SANDBOX_LANE && lane !== task.lane) {
    // The opponent needs a runtime that this worker may lack.
    await store.saveProgram(db, attempt.programId, built.program);
    return store.moveTask(db, task, lane);
  }

  const { play } = (await store.currentTournaments(db, task.arenaId)).live;
  const own = {
    program: built.program,
    occupant: { versionId: null, ownerId: attempt.ownerId, name: "Your bot", role: attempt.role },
  };
  const roles = game.seats(play.options);
  const seat = roles.indexOf(attempt.role);
  const players = roles.map((_, index) => (index === seat ? own : (opponent ?? own)));
  const settings = { ...play, gamesPerMatch: attempt.games };
  const programs = players.map(({ program }) => program);
  const games = await playMatch({ game, programs, settings, seed: `try ${attempt.id}`, signal, pool });

  const result = {
    occupants: players.map(({ occupant }) => occupant),
    games,
    replays: store.packReplays(games),
  };
  await finish(async (tx) => {
    const matchId = await store.addUnrankedMatch(tx, task.arenaId);
    await store.saveResult(tx, matchId, result);
    const faulty = games.find(({ seats }) => seats[seat]?.fault);
    await store.finishTry(tx, attempt.id, faulty ? store.problemIn(matchId, faulty, seat) : null, matchId);
  });
};

async function findOpponent(db: store.Db, game: Game, attempt: store.TryRow): Promise<Player | undefined> {
  if (attempt.opponentVersionId !== null) {
    const version = await store.findVersionById(db, attempt.opponentVersionId);
    // These games are the trying entrant's own, so the opponent's author gets no logs of them.
    return {
      occupant: { ...version, ownerId: null },
      program: await store.loadProgram(db, version.programId),
    };
  }
  const bot = game.houseBots.find(({ name }) => name === attempt.opponentHouseBot);
  return (
    bot && { occupant: { ...bot, versionId: null, ownerId: null }, program: await buildHouseBot(game, bot) }
  );
}
