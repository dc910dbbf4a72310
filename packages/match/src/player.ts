import type { Limits } from "@hilltop/games";
import type { Follow, Program, Turn, TurnResult } from "@hilltop/sandbox";

/** Whatever can sit in a seat. A sandboxed bot's process is one such thing. */
export interface Player {
  /** How views and answers are put into text for it. */
  readonly style: Program["style"];
  /** By default it has the game's limits, and a timeout must happen twice. */
  readonly clock?: Clock;
  /** Its language's word for JSON's null, for messages. */
  readonly nullName?: string | undefined;
  /** What it has logged in this game. */
  readonly log: string;
  /** Makes it forget the last game. `newProcess` is set when a timeout is being checked. */
  newGame(seed: string, options?: { newProcess?: boolean }): Promise<void>;
  /** Its own fault is a result, and a fault of ours rejects. It must enforce the turn's limit itself. */
  turn(turn: Turn, follow?: Follow): Promise<TurnResult>;
}

export interface Clock {
  /** Its limits, in place of the game's. */
  limits?: Limits;
  /** Whether the game so far may be played to it again after a timeout, to see if that was noise. */
  rechecksTimeouts: boolean;
  /** A person is shown the game so far with each turn, and is asked again after an illegal move. */
  isPerson?: boolean;
}
