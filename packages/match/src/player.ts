import type { Limits, Replay } from "@hilltop/games";
import type { Follow, Log, Program, Turn, TurnResult } from "@hilltop/sandbox";

/** Whatever can sit in a seat. A sandboxed bot's process is one such thing. */
export interface Player {
  /** How views and answers are put into text for it. */
  readonly style: Program["style"];
  /** By default it has the game's limits, and a timeout must happen twice. */
  readonly clock?: Clock;
  /** Its language's word for JSON's null, for messages. */
  readonly nullName?: string | undefined;
  /** Set for a person, who stays with the process that can reach them. It resolves to what they have typed. */
  readonly askPerson?: (question: Question) => Promise<string>;
  readonly isNative?: boolean;
  /** Whether it might play otherwise on the same seed. */
  readonly mayVary?: boolean;
  /** What it has logged in this game. */
  readonly journal?: Log;
  /** Makes it forget the last game. `newProcess` is set when a timeout is being checked. */
  newGame(seed: string, options?: { newProcess?: boolean; replay?: Replay | undefined }): Promise<void>;
  /** Whether it gets another go after this illegal move. */
  mayRetry?(refusal: string): boolean;
  /** Its own fault is a result, and a fault of ours rejects. It must enforce the turn's limit itself. */
  turn(turn: Turn, follow?: Follow): Promise<TurnResult>;
}

export interface Question extends Pick<Replay, "setup" | "moves"> {
  view: unknown;
  /** Why the last answer was refused. */
  refusal: string | null;
  /** In a game of calls, what the latest call of this turn gave. */
  reply?: unknown;
  makesCalls: boolean;
}

export interface Clock {
  /** Its limits, in place of the game's. */
  limits?: Limits;
  /** Whether the game so far may be played to it again after a timeout, to see if that was noise. */
  rechecksTimeouts: boolean;
}
