import type { FaultKind, Game, HouseBot, Json, Replay, Team } from "@hilltop/games";
import type { BotPool, ClockId, Program } from "@hilltop/sandbox";
import type { Player } from "./player.ts";
import type { Transcript } from "./transcript.ts";

/** The time that all seats together may still use. It is spent in place, so several matches can share one. */
export interface Budget {
  leftMs: number;
}

export interface MatchSettings {
  gamesPerMatch: number;
  moveCpuMs: number;
  /** What one bot may use in a whole game. */
  gameCpuMs?: number | null;
  /** What those limits measure. By default it is CPU time. */
  clock?: ClockId | undefined;
  memoryMb: number;
  onFault: "disqualify" | "forfeit";
  options: unknown;
  /** In a trial it is a fault to end every turn with an error, even where the rules allow that. */
  isTrial?: boolean;
}

/** Who is in a seat. A fault of a reference bot never disqualifies it. */
export interface Identity {
  id: string;
  name: string;
  isReference?: boolean | undefined;
}

/** All that one game needs besides its players. */
export interface GameSetup {
  /** The game's schema must have checked its `options`. */
  settings: MatchSettings;
  seed: string;
  /** By seat. */
  bots: readonly Identity[];
  entrants: number | undefined;
  budgetMs: number;
  /** Has the transcripts keep all inputs, whatever the game. */
  keepsInputs?: boolean;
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
  /** The illegal answer, if it was a short list, so that a drawing can show it. */
  answer?: Json;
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
  margin?: number;
  team?: Team;
  fault: Fault | null;
  /** Set if its fault ended a crowd's game, which the others then played again without it. */
  satOut?: true;
  /** Its first uncaught error, in a game where that only ends the turn. */
  error?: Fault;
  /** Set if its bot might play otherwise on the same seed. Games that were played side by side don't say. */
  mayVary?: true;
  log: string;
  turns: TurnRecord[];
  /** Left out if it was too long. */
  transcript?: Transcript | undefined;
}

export interface GameRecord {
  /** A match's games are numbered from 1. */
  number: number;
  seed: string;
  /** In the order of the match's players. */
  seats: SeatRecord[];
  /** In a crowd, the player that had each of the replay's seats, and after them those that sat out. */
  seating?: number[];
  replay: Replay & {
    reason?: string;
    /** Set if the referee wrote no moves down, so that each is a list of the seats' answers. */
    areAnswers?: true;
  };
  /**
   * Set if the referee didn't play it out. A `forfeit` has the game's own scores for that, and an `unscored` one has
   * zeros. A game that was `stopped` ran out of budget, and its scores mean nothing.
   */
  ending?: "forfeit" | "unscored" | "stopped";
  /** Set if no seed had a say in it, so that every seed gives it. */
  isCertain?: true;
}

export interface Match {
  game: Game;
  /** One for each seat. A program is played in the sandbox. */
  players: readonly (Program | Player)[];
  /** One for each seat. By default they are named after their seats. */
  bots?: readonly Identity[];
  /** The size of the field, which the game's seats may follow from. By default it is the smallest. */
  entrants?: number | undefined;
  /** Seats the players afresh for each game, and lets no bot's fault end the match or the others' game. */
  isCrowd?: boolean;
  settings: MatchSettings;
  seed: string;
  /** Gives every game this seed of its own, in place of one that follows from the match's. */
  gameSeed?: string | undefined;
  signal?: AbortSignal;
  /** Where to play it. Without them it is played in this process, with the bots' processes from `pool`. */
  tables?: { playGames(match: Match): AsyncGenerator<GameRecord[]> };
  pool?: BotPool;
  /** The part of the match to play, with both ends included. By default it is all of it. */
  firstGame?: number | undefined;
  lastGame?: number | undefined;
  /** Both are on by default, and neither changes a result. */
  shortcuts?: {
    /** Plays a game in which chance had no part only once, and counts it for the rest of the match. */
    playOnce?: boolean;
    /** Plays several games of quick bots at once, in one process for each bot. */
    sideBySide?: boolean;
  };
  /** Told why games that were played side by side are being played again, one by one. */
  onShortcutFailed?: (reason: unknown) => void;
  /** Told when a bot's process has crashed, and its game is being played again. */
  onCrash?: (crash: Error) => void;
  /** The time that the bots may use together. The match stops once it is spent, and nobody is at fault. */
  budget?: Budget;
  /** Called after each game. The next game waits for it. */
  onGame?: (record: GameRecord) => unknown;
}

export type Trial = Pick<Match, "game" | "settings" | "signal" | "tables" | "pool" | "onCrash"> & {
  role: string;
  program: Program;
};

export interface TrialGame {
  /** The house bot in each seat, and null in the seat of the bot that is on trial. */
  houseBots: (HouseBot | null)[];
  game: GameRecord;
}
