// What a runner and its parent say to each other: one line of JSON for each message. The two most
// frequent also have a short form, for a text of one line:
//   >INPUT                  a turn like the one before it, without a seed
//   =MICROSECONDS ANSWER    an answer
import type { BotFault } from "./types.ts";

export type ParentMessage =
  /** Sent once. The runner answers `ready`. `artefact` is in base64. */
  | { type: "load"; artefact: string; memoryMb: number; copiesMb: number }
  /** A `seed` starts a new game with a fresh bot. The runner sends any `log`, then `answer` or `fault`. */
  | { type: "turn"; input: string; lastLine?: string; seed?: string; moveCpuMs: number; isBatch?: boolean };

/**
 * A batch carries a turn for each of several games, so that they share one round trip. Its `input` is a JSON list of
 * these, and its answer is a list of `BatchedAnswer`s in the same order. A game's first turn has its seed, and a
 * turn that threw has the JSON of its fault. A copy of a bot has its seed in a turn without input, which only opens it.
 */
export type BatchedTurn = [game: number, input: string | null, seed?: string];
export type BatchedAnswer = [answer: string, microseconds: number, log: string, fault?: string];

export type RunnerMessage =
  /** An unconfined bot can reach its runner. It gets a process for each game, and answers for its end. */
  | { type: "ready"; isUnconfined?: boolean; trapsChance?: boolean; takesBatches?: boolean }
  /** The bot has met the seed or a clock in this game. A runner that `trapsChance` never fails to say so. */
  | { type: "chance" }
  | { type: "log"; text: string }
  | { type: "answer"; answer: string; cpuMs: number }
  | { type: "fault"; fault: BotFault; cpuMs: number };

export const isOneLine = (text: string): boolean => !text.includes("\n") && !text.includes("\r");
