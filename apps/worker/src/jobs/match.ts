// A job is a few seconds of games. If its match is still unfinished then, it stores the games so far and leaves the rest
// as tasks of about that size, which any worker may take. Whichever ends last puts the result together.
import { hasOtherPrices } from "@hilltop/contest";
import {
  endsMatch,
  type GameRecord,
  gamesThatCount,
  type Match,
  matchSeed,
  playGames,
  suggestsTile,
} from "@hilltop/match";
import * as store from "@hilltop/store";
import { type Context, gameOf, type Job, playingOn } from "../context.ts";
import { saveResults } from "./results.ts";
import { playTileLike } from "./tile.ts";

/** A long match stores each game as it ends, unless the last one was stored less than this long ago. */
const SAVE_MS = 200;
/** Keeps the outbox small. A task that is too long for one job is split again. */
const MOST_TASKS = 64;
/** A job starts a process for each seat, so one for a larger table than this lasts longer in proportion. */
const USUAL_SEATS = 10;
/** Below this, a bot's time is lost in the cost of starting its process. */
const LEAST_CHARGED_MS = 1000;

type MatchTask = store.Task & { matchId: string; firstGame: number; lastGame: number };

/** What one job has played. */
interface Stint {
  games: GameRecord[];
  /** The first game that isn't stored yet. */
  unsavedFrom: number;
  /** The first game that is left to other tasks. It is past the task's last game if there is none. */
  next: number;
  msPerGame: number;
  /** About how long a job of this match should be. */
  jobMs: number;
}

export const playRankedMatch: Job = async (context, given, signal, shutdown) => {
  const { db } = context;
  const task = given as MatchTask;
  const fixture = await store.findFixture(db, task.matchId);
  if (!fixture) return;
  const { occupants } = fixture;
  const game = gameOf(context, fixture);
  if (fixture.rulesVersion !== game.rulesVersion) {
    throw new Error(
      `This tournament is played by version ${fixture.rulesVersion} of the rules, and the worker has version ` +
        `${game.rulesVersion}. Rerun the arena.`,
    );
  }
  if (hasOtherPrices(fixture))
    throw new Error(
      `This tournament's work is counted by version ${fixture.pricesVersion} of the prices, and the worker has another. Rerun the arena.`,
    );

  const players = await Promise.all(occupants.map(({ programId }) => context.programs.forceFetch(programId)));
  const seed = matchSeed(fixture.play.seed, fixture.number);
  const match: Match = {
    ...playingOn(context, task),
    game,
    players,
    bots: occupants.map(({ id, name, isReference }) => ({ id, name, isReference })),
    entrants: fixture.entrants ?? undefined,
    isCrowd: fixture.entrants !== null,
    settings: fixture.play,
    seed,
    signal,
  };
  const stint = await playStint(context, task, match);
  if (!stint) return;
  const slowest = await chargeSlowest(context, task, occupants, stint.games);

  const isWhole = task.firstGame === 1 && stint.next > task.lastGame;
  const payerId = fixture.phase === "rerun" || fixture.isIdle ? null : slowest.ownerId;
  if (!isWhole && !(await endPart(context, task, stint, payerId))) return;
  const games = isWhole ? stint.games : gamesThatCount(await store.loadParts(db, task.matchId));
  await saveResults(context, task.arenaId, [{ taskId: task.id, matchId: task.matchId, occupants, games }]);
  if (isWhole && !task.alone && suggestsTile(match, games))
    await playTileLike(context, task, fixture.tournamentId, { ...match, signal: shutdown });
};

/** Plays the task's games until they end or the job's time is up. Null if another worker has got ahead of us. */
async function playStint(context: Context, task: MatchTask, match: Match): Promise<Stint | null> {
  const { firstGame, lastGame } = task;
  const jobMs = context.timing.jobMs * Math.max(1, match.players.length / USUAL_SEATS);
  const stint: Stint = { games: [], unsavedFrom: firstGame, next: firstGame, msPerGame: 0, jobMs };
  const startedAt = performance.now();
  let savedAt = startedAt;
  for await (const games of playGames({ ...match, firstGame, lastGame })) {
    stint.games.push(...games);
    stint.next = games.some(endsMatch) ? lastGame + 1 : stint.next + games.length;
    const now = performance.now();
    stint.msPerGame = (now - startedAt) / stint.games.length;
    const leftMs = (lastGame + 1 - stint.next) * stint.msPerGame;
    if (leftMs === 0 || (now - startedAt > jobMs && leftMs > jobMs / 2)) break;
    if (firstGame === 1 || now - savedAt < SAVE_MS) continue;
    if (!(await store.withArena(context.db, task.arenaId, (tx) => save(tx, task, stint)))) return null;
    [stint.unsavedFrom, savedAt] = [stint.next, now];
  }
  return stint;
}

function save(tx: store.Tx, task: MatchTask, { games, unsavedFrom, next }: Stint): Promise<boolean> {
  return store.savePart(tx, task.id, unsavedFrom, next, games.slice(unsavedFrom - task.firstGame));
}

/**
 * Stores the stint's games, and makes tasks of those that are left. Returns whether the match has no other task. This
 * one then stays, with no games to play, so that the result is still owed if we die before it is stored.
 */
function endPart(context: Context, task: MatchTask, stint: Stint, payerId: string | null): Promise<boolean> {
  const { matchId, languages, memoryMb, lastGame } = task;
  const left = lastGame + 1 - stint.next;
  const size = Math.ceil(Math.max(1, stint.jobMs / stint.msPerGame - 1, left / MOST_TASKS));
  const payer = payerId === null ? null : { userId: payerId, cost: store.costOf(size * stint.msPerGame) };
  const rest: store.MatchTask[] = [];
  for (let firstGame = stint.next; firstGame <= lastGame; firstGame += size) {
    rest.push({
      matchId,
      languages,
      memoryMb,
      payer,
      firstGame,
      lastGame: Math.min(lastGame, firstGame + size - 1),
    });
  }
  return store.withArena(context.db, task.arenaId, async (tx) => {
    if (!(await save(tx, task, stint))) return false;
    if (stint.games.some(endsMatch)) await store.dropTasksAfter(tx, matchId, lastGame);
    await store.addMatchTasks(tx, task.arenaId, rest);
    if ((await store.countTasks(tx, matchId)) === 1) return true;
    await store.finishTask(tx, task);
    return false;
  });
}

/** Returns the version that took the most time. If that was far more than expected, its owner pays from now on. */
async function chargeSlowest(
  { db, timing }: Context,
  { arenaId }: MatchTask,
  occupants: readonly store.Fixed[],
  games: readonly GameRecord[],
) {
  // The repeats of a game share its replay, and took no time.
  const played = games.filter(({ replay }, index) => replay !== games[index - 1]?.replay);
  const times = occupants.map((_, seat) =>
    played.flatMap(({ seats }) => seats[seat]?.turns ?? []).reduce((total, { cpuMs }) => total + cpuMs, 0),
  );
  const mostMs = Math.max(...times);
  const slowest = occupants[times.indexOf(mostMs)] as store.Fixed;
  const payer = { userId: slowest.ownerId, cost: store.costOf(mostMs) };
  if (mostMs >= LEAST_CHARGED_MS && payer.cost >= 2 * slowest.jobCost) {
    await store.withArena(db, arenaId, (tx) => store.chargeVersion(tx, slowest.versionId, payer));
  }
  if (mostMs / played.length > timing.jobMs) {
    await db.transaction().execute((tx) => store.rationUser(tx, slowest.ownerId));
  }
  return slowest;
}
