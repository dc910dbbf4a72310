import {
  type Game,
  type HouseBot,
  MOST_SEATS_FOR_ONE_OPPONENT,
  rolesOf,
  unrankedEntrants,
} from "@hilltop/games";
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
  const entrants = unrankedEntrants(game);
  const roles = rolesOf(game, play.options, entrants);
  const seat = roles.indexOf(tried.role);
  // The chosen opponent takes the first other seat. House bots take any more in turn, where the game has some for them.
  const seated = await Promise.all(
    roles.map(async (role, index) => {
      if (index === seat) return own;
      const house =
        index === (seat === 0 ? 1 : 0) ? [] : game.houseBots.filter((bot) => bot.role === role && bot.trial);
      const filler = roles.length > MOST_SEATS_FOR_ONE_OPPONENT && house[index % house.length];
      return filler ? houseBot(game, filler) : (opponent ?? own);
    }),
  );
  const settings = { ...play, gamesPerMatch: tried.games };
  const players = seated.map(({ program }) => program);
  const games = await playMatch({
    game,
    players,
    bots: seated.map(({ occupant: { name } }, index) => ({ id: `${index}`, name })),
    entrants,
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
  return bot && houseBot(game, bot);
}

async function houseBot(game: Game, bot: HouseBot): Promise<Seated> {
  return { occupant: { ...bot, versionId: null, ownerId: null }, program: await buildHouseBot(game, bot) };
}
