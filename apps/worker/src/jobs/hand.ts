// A game by hand is mostly waiting, so it takes no slot. Its job only begins it, and it goes on beside the worker's other work.
import { setTimeout as sleep } from "node:timers/promises";
import { type HandState, LIMITS } from "@hilltop/contract";
import { seatsOf } from "@hilltop/games";
import { personAt, playMatch } from "@hilltop/match";
import * as store from "@hilltop/store";
import { type Context, gameOf, type Job, playingOn } from "../context.ts";
import { tableFor } from "../unranked-table.ts";

const POLL_MS = 150;
/** Each game keeps its bots' processes, so a worker has room for only so many. A further one waits. */
const GAMES_PER_SLOT = 8;
const FULL_MS = 2000;

/** Thrown through the referee when the person has gone. */
class Gone extends Error {}

export const beginHandGame: Job = async (context, task) => {
  const { db, handGames, slots } = context;
  const row = await store.findHandGame(db, task.handGameId as string);
  if (!row.ending && handGames.size >= GAMES_PER_SLOT * slots)
    return store.handBack(db, task, { delayMs: FULL_MS });
  if (!(await db.transaction().execute((tx) => store.finishTask(tx, task))) || row.ending) return;

  const stop = new AbortController();
  const playing = play(context, task, row, stop.signal)
    .catch(async (err) => {
      if (!(err.cause instanceof Gone) && !stop.signal.aborted)
        context.log.warn({ err }, "A game by hand failed");
      await store.endHandGame(db, row.id, "failed");
    })
    .catch(() => {}) // With the database away, the game's silence ends it.
    .finally(() => handGames.delete(stop));
  handGames.set(stop, playing);
};

async function play(
  context: Context,
  task: store.Task,
  row: store.HandGameRow,
  signal: AbortSignal,
): Promise<void> {
  const { db, timing } = context;
  const game = gameOf(context, await store.findArena(db, { id: row.arenaId }));
  const settings = {
    ...(await store.findLiveTournament(db, row.arenaId)).play,
    gamesPerMatch: 1,
  };
  const { entrants, seat, others } = await tableFor(db, game, settings.options, row);
  const seats: HandState["seats"] = seatsOf(game, settings.options, entrants).map((place, index) => ({
    ...place,
    name: others[index]?.occupant.name ?? "You",
  }));

  const person = personAt(game, async (question) => {
    await store.askPerson(db, row.id, { ...question, seat, seats });
    for (let waitedMs = 0; waitedMs < timing.handIdleMs; waitedMs += POLL_MS) {
      await sleep(POLL_MS, undefined, { signal });
      const answer = await store.takeAnswer(db, row.id);
      if (answer === undefined) break;
      if (answer !== null) return answer;
    }
    await store.endHandGame(db, row.id, "idle");
    throw new Gone();
  });
  const [record] = await playMatch({
    ...{ game, entrants, settings, signal, ...playingOn(context, task) },
    players: others.map((other) => other?.program ?? person),
    bots: seats.map(({ name }, index) => ({ id: `${index}`, name })),
    seed: store.makeSecret("hand"),
    budget: { leftMs: LIMITS.handBudgetMs },
  });
  if (!record) return;
  const results = record.seats.map(({ score, rank, fault }, index) => ({
    ...(seats[index] as HandState["seats"][number]),
    ...{ score, rank, fault: fault && { ...fault, stack: undefined, view: undefined } },
  }));
  await store.endHandGame(db, row.id, "finished", { ...record.replay, seat, seats: results });
}
