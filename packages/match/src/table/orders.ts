// What a table and its parent say to each other, over Node's own channel between processes.
import type { Program } from "@hilltop/sandbox";
import type { Question } from "../player.ts";
import type { GameRecord, Match } from "../types.ts";

/** A match, less what can't travel. Null stands for a person. */
export type SentMatch = Omit<Match, "game" | "players" | "signal" | "tables" | "pool" | `on${string}`> & {
  players: (Program | null)[];
};

/** A built-in game goes by its id, and a host's by the address of its frozen module. A person's calls need the kit in its folder. */
export type SentGame = { id: string; module: string | undefined; folder: string };

export type Order =
  /** Each of these three gets one `Outcome`. */
  | { type: "match"; game: SentGame; match: SentMatch }
  | { type: "tile"; game: SentGame; tile: SentMatch[] }
  | { type: "go on" | "stop" }
  | { type: "typed"; seat: number; text: string };

export type Outcome =
  /** A match's next games, or null once it has none. */
  | { type: "games"; games: GameRecord[] | null; budget?: Match["budget"] }
  | { type: "tile"; matches: (GameRecord[] | null)[] };

export type Report =
  | Outcome
  | { type: "failed"; isReferees: boolean; message: string }
  | { type: "pulse" }
  | { type: "onCrash" | "onShortcutFailed"; message: string }
  | { type: "question"; seat: number; question: Question };
