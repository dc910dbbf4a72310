import { seatingsOf } from "@hilltop/contest";
import { type ChallengeScore, LIMITS } from "@hilltop/contract";
import { rolesOf, unrankedEntrants } from "@hilltop/games";
import { type GameRecord, playMatch } from "@hilltop/match";
import { mean } from "@hilltop/ranking";
import * as store from "@hilltop/store";
import { gameOf, type Job, playingOn } from "../context.ts";

interface Played {
  /** By seat: 0 for the challenger, and 1 for its opponent. */
  sides: number[];
  games: GameRecord[];
}

/** Plays a few unranked games between two ranked versions, in each order of seats and on the same seeds. */
export const playChallenge: Job = async (context, task, signal) => {
  const { db } = context;
  const { id, arenaId, versionIds, seed } = await store.findChallengeRow(db, task.challengeId as string);
  const game = gameOf(context, await store.findArena(db, { id: arenaId }));
  const { play } = await store.findLiveTournament(db, arenaId);
  const readVersions = (from: store.Db) =>
    Promise.all(versionIds.map((each) => store.findVersionById(from, each)));
  const versions = await readVersions(db);
  const programs = await Promise.all(versions.map(({ programId }) => store.findProgram(db, programId)));
  const [entrants, roles] = [unrankedEntrants(game), versions.map(({ role }) => role)];

  const played: Played[] = [];
  for (const sides of programs.every(Boolean)
    ? seatingsOf(rolesOf(game, play.options, entrants), roles)
    : []) {
    const games = await playMatch({
      ...{ ...playingOn(context, task), game, entrants, seed, signal },
      players: sides.flatMap((side) => programs[side] ?? []),
      bots: sides.flatMap((side) => versions[side] ?? []).map(({ id, name }) => ({ id, name })),
      settings: { ...play, gamesPerMatch: Math.min(LIMITS.challengeGames, play.gamesPerMatch) },
    });
    played.push({ sides, games });
  }

  await db.transaction().execute(async (tx) => {
    await store.shareArena(tx, arenaId);
    if (!(await store.finishTask(tx, task))) return;
    // The logs of a bot that has been erased meanwhile must not be stored.
    const latest = await readVersions(tx);
    const kept = latest.some(({ isErased }) => isErased) ? [] : played;
    for (const { sides, games } of kept) {
      const occupants = sides.flatMap((side) => latest[side] ?? []);
      await store.saveResult(tx, await store.addUnrankedMatch(tx, arenaId, id), {
        occupants,
        games,
        replays: store.packReplays(games),
      });
    }
    await store.finishChallenge(tx, id, kept.length > 0 ? scoreOf(kept, roles[0] === roles[1]) : null);
  });
};

/** A bot with several seats wins a game if its best one outranks all of the other's. */
function scoreOf(played: readonly Played[], hasWinners: boolean): ChallengeScore {
  const games = played.flatMap(({ sides, games }) =>
    games.map(({ seats }) => [0, 1].map((side) => seats.filter((_, seat) => sides[seat] === side))),
  );
  const bestRanks = games.map((both) => both.map((own) => Math.min(...own.map(({ rank }) => rank))));
  return {
    games: games.length,
    wins: hasWinners
      ? [0, 1].map((side) => bestRanks.filter((ranks) => (ranks[side] as number) < Math.max(...ranks)).length)
      : null,
    means: [0, 1].map((side) => mean(games.flatMap((both) => both[side] ?? []).map(({ score }) => score))),
  };
}
