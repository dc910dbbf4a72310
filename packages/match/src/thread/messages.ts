// What the thread of a host's referee and its parent say to each other. The players stay with the parent. A message costs
// more than a quick bot's move, so all requests that are made at once share one, and so do their replies.
import type { Turn, TurnResult } from "@hilltop/sandbox";
import type { Player } from "../player.ts";
import type { GameSetup } from "../types.ts";

export type Request =
  | { seat: number; seed: string; newProcess: boolean }
  | { seat: number; turn: Turn }
  /** The short form of a turn that differs from the seat's last one only in its input. */
  | [seat: number, input: string];

export type Reply =
  /** `log` is the player's whole log, and is left out while that stays the same. */
  | { seat: number; result?: TurnResult | undefined; log?: string | undefined }
  /** The short form of an answer for which the player neither slept nor logged. */
  | [seat: number, answer: string, cpuMs: number];

/** Requests, replies and results travel as JSON text, which crosses to a thread several times as fast as objects do. */
export type ParentMessage =
  | string
  | { type: "play"; players: Pick<Player, "style" | "clock" | "nullName">[]; setup: GameSetup }
  /** Asks the thread to end the referee's child processes, and then itself. */
  | { type: "stop" };

export type ThreadMessage =
  /** Each seat has at most one unanswered request. */
  | string
  /** `folder` is the thread's own under /proc, where there is one. */
  | { type: "ready"; folder: string | undefined }
  /**
   * `json` is the `PlayedGame` but for its budget, which may be infinite. A thread whose referee left a process running is
   * `spent`, since that referee may count on it in its next game.
   */
  | { type: "played"; json: string; budgetLeftMs: number; isSpent: boolean }
  | { type: "failed"; reason: string };
