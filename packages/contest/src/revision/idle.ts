// A settled ladder can play on, behind all other work. It forgets old idle games as new ones come, so it never grows.
import type { Standing } from "@hilltop/contract";
import { termsOf } from "@hilltop/games";
import { type Calendar, hasClosed, liveOf } from "../phases.ts";
import type { ArenaState } from "../state.ts";
import type { Desk, Step } from "./field.ts";
import type { Competitor } from "./records.ts";

const KEPT = { gamesPerBot: 100, matches: 20_000 };
/** Games that were due longer ago than this, because the server was busy, are never played. */
const MOST_LATE_MS = 10_000;
const MOST_AT_ONCE = 200;

const isIdling = (arena: ArenaState): boolean => arena.idleGamesPerHour > 0 && !hasClosed(arena);

/** Comes before a step, so that the board follows from the matches that are left. */
export async function trimIdle<Own extends Competitor>(
  { game, records }: Desk<Own>,
  state: Calendar,
): Promise<void> {
  const { id, play } = liveOf(state);
  if (!state.arena.idleAt) return;
  if (!isIdling(state.arena)) return records.dropIdle(id);
  const { items } = await records.board(game.roles[0]?.id as string);
  await records.forgetIdle(
    id,
    Math.min(KEPT.matches, Math.ceil((KEPT.gamesPerBot * Math.max(2, items.length)) / play.gamesPerMatch)),
  );
}

/** Books the idle matches that are due. Gives the time when the next will be, or null if the arena has no idle play. */
export async function bookIdle(
  { game, live, ledger, unfinished }: Step,
  arena: ArenaState,
  isSettled: boolean,
): Promise<Date | null> {
  const { format } = termsOf(game, live.play);
  if (!format.idle || !isIdling(arena)) return null;
  const [now, everyMs] = [+arena.now, (3_600_000 * live.play.gamesPerMatch) / arena.idleGamesPerHour];
  // The rate may have been raised since the time was set.
  const dueAt = Math.min(now + everyMs, Math.max(+(arena.idleAt ?? now), now - MOST_LATE_MS));
  if (dueAt > now || !isSettled || unfinished.length > 0) return new Date(dueAt);
  const count = Math.min(MOST_AT_ONCE, 1 + Math.floor((now - dueAt) / everyMs));
  await ledger.book({
    fixtures: await format.idle(await ledger.read(), count),
    matchesToCome: 0,
    isIdle: true,
  });
  return new Date(dueAt + count * everyMs);
}

/** Whether the same bots are ranked as were announced, and no interval lies wholly above that of a bot that was ahead. */
export function isWithinNoise(announced: readonly Standing[], latest: readonly Standing[]): boolean {
  const rows = new Map(latest.map((row) => [row.botId, row]));
  let ceiling = Infinity;
  return (
    announced.length === latest.length &&
    announced.every(({ botId }) => {
      const row = rows.get(botId);
      const isBelow = !!row && row.ci95[0] <= ceiling;
      ceiling = Math.min(ceiling, row?.ci95[1] ?? Infinity);
      return isBelow;
    })
  );
}
