// What the thread of a host's referee and its parent say to each other. The bots stay with the parent.
import type { Turn, TurnResult } from "@hilltop/sandbox";
import type { Entrant, PlayedGame } from "../game.ts";
import type { MatchSettings } from "../types.ts";

export type Request = { seed: string; newProcess: boolean } | { turn: Turn };

export type ParentMessage =
  | { type: "play"; seats: Omit<Entrant, "bot">[]; settings: MatchSettings; seed: string }
  | { type: "reply"; seat: number; result: TurnResult | undefined; log: string };

export type ThreadMessage =
  | { type: "ready" }
  /** A seat has at most one open. */
  | { type: "request"; seat: number; request: Request }
  | { type: "played"; game: PlayedGame }
  | { type: "failed"; reason: string };
