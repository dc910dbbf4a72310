import type { Game, Games } from "@hilltop/games";
import type { BotPool } from "@hilltop/sandbox";
import type { ArenaRow, Db, Task } from "@hilltop/store";
import type { Logger } from "pino";
import type { Metrics } from "./metrics.ts";
import type { Slots } from "./slots.ts";

export interface Timing {
  /** How long a task stays with a worker that has gone silent. */
  leaseMs: number;
  /** The pause before the first retry of a fault of ours. */
  retryMs: number;
  /** How long a match runs before it may have to make way. */
  sliceMs: number;
}

export interface Context {
  db: Db;
  games: Games;
  pool: BotPool;
  slots: Slots;
  log: Logger;
  metrics: Metrics;
  timing: Timing;
  /** The lanes of the builds and matches that share this worker's slots. */
  lanes: readonly string[];
  allowPrivateWebhooks: boolean;
  playsEveryGame?: boolean;
}

/** Does a task and finishes or postpones it. Whatever it throws is a fault of ours. */
export type Job = (context: Context, task: Task, signal: AbortSignal) => Promise<void>;

export function gameOf({ games }: Context, arena: ArenaRow): Game {
  const game = games.get(arena.game);
  if (!game) throw new Error(`This worker doesn't have the game "${arena.game}".`);
  return game;
}
