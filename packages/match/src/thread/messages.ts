// What the thread of a host's referee and its parent say to each other. The players stay with the parent.
import type { Turn, TurnResult } from "@hilltop/sandbox";
import type { PlayedGame } from "../game.ts";
import type { Player } from "../player.ts";
import type { MatchSettings } from "../types.ts";

export type Request = { seed: string; newProcess: boolean } | { turn: Turn };

export type ParentMessage =
  | {
      type: "play";
      players: Pick<Player, "style" | "clock">[];
      settings: MatchSettings;
      seed: string;
      budgetMs?: number;
    }
  | { type: "reply"; seat: number; result: TurnResult | undefined; log: string };

export type ThreadMessage =
  | { type: "ready" }
  /** Each seat has at most one unanswered request. */
  | { type: "request"; seat: number; request: Request }
  | { type: "played"; game: PlayedGame }
  | { type: "failed"; reason: string };
