import { cpuMsOf, type GameRecord, isFatal, type Match } from "@hilltop/match";
import * as store from "@hilltop/store";
import type { Context } from "./context.ts";
import { playWithSpareSlots } from "./spare-slots.ts";

/**
 * Plays the rest of a match, or returns null if it has made way for other work. Once it has run for a slice, the
 * version that took the most time counts as slow, and waiting work may go first after any game.
 */
export async function playInSlices(
  { db, pool, slots, timing, lanes, playsEveryGame }: Context,
  task: store.Task,
  versionIds: readonly number[],
  match: Match,
): Promise<GameRecord[] | null> {
  const earlier = await store.gamesSoFar(db, task);
  const games: GameRecord[] = [];
  const rest = { ...match, pool, playsEveryGame, firstGame: earlier.length + 1 };
  let sliceEnd = performance.now() + timing.sliceMs;
  for await (const game of playWithSpareSlots(slots, rest)) {
    games.push(game);
    if (performance.now() < sliceEnd) continue;
    await db.transaction().execute(async (tx) => {
      await store.lockArena(tx, task.arenaId);
      await store.markSlow(tx, task.arenaId, versionIds[slowestSeat(games)] as number);
    });
    const isOver = game.number === match.settings.gamesPerMatch || isFatal(game);
    if (!isOver && (await store.hasWorkAhead(db, task, lanes))) {
      await db.transaction().execute((tx) => store.pauseMatch(tx, task, games));
      return null;
    }
    sliceEnd = performance.now() + timing.sliceMs;
  }
  return [...earlier, ...games];
}

function slowestSeat(games: readonly GameRecord[]): number {
  const used = (games[0]?.seats ?? []).map((_, seat) =>
    cpuMsOf({ seats: games.flatMap(({ seats }) => seats[seat] ?? []) }),
  );
  return used.indexOf(Math.max(...used));
}
