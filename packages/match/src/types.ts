import type { FaultKind, Game, HouseBot, Json, Replay } from "@hilltop/games";
import type { BotPool, Program } from "@hilltop/sandbox";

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
  /** From 1. */
  number: number;
  seed: string;
  seats: SeatRecord[];
  replay: Replay;
}

export interface Match {
  game: Game;
  /** One for each seat. */
  programs: readonly Program[];
  settings: MatchSettings;
  seed: string;
  signal?: AbortSignal;
  pool?: BotPool;
  firstGame?: number;
  /** By default, a game in which chance had no part is played once and counted for the rest of the match. */
  playsEveryGame?: boolean;
  /** Called after each game. The next game waits for it. */
  onGame?: (record: GameRecord) => unknown;
}

export interface Trial {
  game: Game;
  role: string;
  program: Program;
  settings: MatchSettings;
  signal?: AbortSignal;
  pool?: BotPool;
}

export interface TrialGame {
  seats: ({ houseBot: HouseBot } | "entrant")[];
  game: GameRecord;
}
