import type { FaultKind, Game, HouseBot, Json, Replay } from "@hilltop/games";
import type { BotPool, Program } from "@hilltop/sandbox";
import type { Player } from "./player.ts";

export interface MatchSettings {
  gamesPerMatch: number;
  moveCpuMs: number;
  memoryMb: number;
  onFault: "disqualify" | "forfeit";
  options: unknown;
  /** In a trial it is a fault to end every turn with an error, even where the rules allow that. */
  isTrial?: boolean;
}

export interface Fault {
  kind: FaultKind;
  /** Public. For an illegal move: what was returned, why it is illegal, and what was expected. */
  message: string;
  /** How many moves the replay had at the fault. */
  move: number;
  /** Whether it disqualifies the bot. */
  fatal: boolean;
  file?: string;
  line?: number;
  /** For the owner only. */
  stack?: string;
  /** What the bot had just been shown. For the owner only. */
  view?: Json;
}

/** A fault, before its place in the game is known. */
export type Charge = Omit<Fault, "move" | "fatal" | "view">;

export interface TurnRecord {
  /** How many moves the replay had when the bot was asked. */
  move: number;
  cpuMs: number;
  /** `log.slice(0, logEnd)` is what the bot had logged by the end of this turn. */
  logEnd: number;
}

export interface SeatRecord {
  score: number;
  rank: number;
  tiebreak: number | null;
  fault: Fault | null;
  log: string;
  turns: TurnRecord[];
}

export interface GameRecord {
  /** A match's games are numbered from 1. */
  number: number;
  seed: string;
  seats: SeatRecord[];
  replay: Replay;
}

export interface Match {
  game: Game;
  /** One for each seat. A program is played in the sandbox. */
  players: readonly (Program | Player)[];
  settings: MatchSettings;
  seed: string;
  signal?: AbortSignal;
  pool?: BotPool;
  /** The part of the match to play, with both ends included. By default it is all of it. */
  firstGame?: number;
  lastGame?: number;
  /** Both are on by default, and neither changes a result. */
  shortcuts?: {
    /** Plays a game in which chance had no part only once, and counts it for the rest of the match. */
    playOnce?: boolean;
    /** Plays several games of quick bots at once, in one process for each bot. */
    sideBySide?: boolean;
  };
  /** Told why games that were played side by side are being played again, one by one. */
  onShortcutFailed?: (reason: unknown) => void;
  /** Called after each game. The next game waits for it. */
  onGame?: (record: GameRecord) => unknown;
}

export type Trial = Pick<Match, "game" | "settings" | "signal" | "pool"> & { role: string; program: Program };

export interface TrialGame {
  /** The house bot in each seat, and null in the seat of the bot that is on trial. */
  houseBots: (HouseBot | null)[];
  game: GameRecord;
}
