import type { Game } from "@hilltop/games";
import { buildHouseBot, playMatch, trySeed, UNRANKED_BUDGET_MS } from "@hilltop/match";
import { abilitiesOf, needsToPlay, type Program } from "@hilltop/sandbox";
import * as store from "@hilltop/store";
import { gameOf, type Job, playingOn } from "../context.ts";
import { prepareEntrant } from "../prepare.ts";

interface Seated {
  occupant: store.Occupant;
  program: Program;
}

/** Builds a source that hasn't been submitted, and plays a few unranked games with it. */
export const playTry: Job = async (context, task, signal) => {
  const { db, profile } = context;
  const tried = await store.findTry(db, task.tryId as string);
  const arena = await store.findArena(db, { id: task.arenaId });
  const game = gameOf(context, arena);
  const finish = (save: (tx: store.Tx) => Promise<void>) =>
    db.transaction().execute(async (tx) => (await store.finishTask(tx, task)) && save(tx));

  const known = await store.findProgram(db, tried.programId);
  const built = known
    ? { program: known, reason: null, problem: undefined }
    : await prepareEntrant(context, task, { ...tried, game, arena }, signal);
  if (!built) return;
  if (!built.program) {
    await finish((tx) => store.finishTry(tx, tried.id, { problem: built.problem }));
    return;
  }

  const opponent = await findOpponent(db, game, tried);
  const languages = needsToPlay([built.program, opponent?.program ?? []].flat());
  if (!languages.every((each) => abilitiesOf(profile.languages).includes(each))) {
    // The opponent needs a runtime that this worker lacks.
    await store.saveRuntime(db, tried.programId, built.program, built.reason);
    await store.saveProgram(db, tried.programId, built.program);
    return store.handBack(db, task, { languages });
  }

  const play = store.playOf((await store.currentTournaments(db, task.arenaId)).live);
  const own = {
    program: built.program,
    occupant: { versionId: null, ownerId: tried.ownerId, name: "Your bot", role: tried.role },
  };
  const roles = game.seats(play.options);
  const seat = roles.indexOf(tried.role);
  const seated = roles.map((_, index) => (index === seat ? own : (opponent ?? own)));
  const settings = { ...play, gamesPerMatch: tried.games };
  const players = seated.map(({ program }) => program);
  const games = await playMatch({
    game,
    players,
    settings,
    seed: trySeed(tried.id),
    budget: { leftMs: UNRANKED_BUDGET_MS },
    signal,
    ...playingOn(context, task),
  });

  const result = {
    occupants: seated.map(({ occupant }) => occupant),
    games,
    replays: store.packReplays(games),
  };
  await finish(async (tx) => {
    const matchId = await store.addUnrankedMatch(tx, task.arenaId);
    await store.saveResult(tx, matchId, result);
    const { faults, firstFault: problem } = store.faultsOf(matchId, games, seat);
    await store.finishTry(tx, tried.id, {
      problem,
      matchId,
      faults,
      stopped: games.at(-1)?.ending === "stopped",
    });
  });
};

async function findOpponent(db: store.Db, game: Game, tried: store.TryRow): Promise<Seated | undefined> {
  if (tried.opponentVersionId !== null) {
    const version = await store.findVersionById(db, tried.opponentVersionId);
    // These games are the trying entrant's own, so the opponent's author gets no logs of them.
    return {
      occupant: { ...version, ownerId: null },
      program: await store.loadProgram(db, version.programId),
    };
  }
  const bot = game.houseBots.find(({ name }) => name === tried.opponentHouseBot);
  return (
    bot && { occupant: { ...bot, versionId: null, ownerId: null }, program: await buildHouseBot(game, bot) }
  );
}
