import { SLEEP_MS } from "../limits.ts";
import type { BotFault, Follow, Turn, TurnResult } from "../types.ts";

/** The parent's side of a process that has a bot loaded. It decides whose fault the process's end is. */
export interface BotRunner {
  /** False only if the bot is known to have met neither its seed nor a clock in this game. */
  readonly mayHaveUsedChance: boolean;
  readonly takesBatches: boolean;
  /** Whether every game needs a process of its own. */
  readonly playsOneGame: boolean;
  /** Whether a new game needs a new process. */
  readonly isSpent: boolean;
  /** Whether earlier games have left it so large that a new one might pay for them. */
  readonly hasLeftovers: boolean;
  /** The memory that the process doesn't share with others, at the latest reading. */
  readonly ownMb: number;
  /** A `seed` starts a new game. */
  turn(turn: Turn & { isBatch?: boolean }, seed: string | undefined, follow?: Follow): Promise<TurnResult>;
  /** Brings `hasLeftovers` up to date. */
  weigh(): Promise<void>;
  /** Returns false for a process that can't play another game. */
  freeze(): boolean;
  thaw(): void;
  stop(): Promise<void>;
}

export interface Launch {
  artefact: Uint8Array;
  memoryMb: number;
  /** More memory, in a process that is to hold copies of the bot, for what they need while they are fresh. */
  copiesMb?: number | undefined;
  onLog: (text: string) => void;
}

export function outOfTime(limitMs: number, countedSleep: boolean): BotFault {
  const message = countedSleep
    ? `Took more than ${limitMs} ms for a move. Sleep counts too, beyond ${SLEEP_MS / 1000} s a game.`
    : `Used more than ${limitMs} ms of CPU time for a move.`;
  return { kind: "timeout", message };
}

export function outOfMemory(memoryMb: number): BotFault {
  return { kind: "memory", message: `Used more than ${memoryMb} MB of memory.` };
}
