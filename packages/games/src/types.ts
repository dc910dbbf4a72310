import type { Ranking } from "@hilltop/ranking/rankings";
import type { ZodType } from "zod";
import type { Random } from "./random.ts";

export type Json = null | boolean | number | string | readonly Json[] | { readonly [key: string]: Json };

/** The id of one of the formats that docs/formats.md describes. */
export type Format = string;
export type Direction = "higher" | "lower";
export type FaultKind = "illegal-move" | "error" | "timeout" | "memory";

export interface Role {
  id: string;
  /** Which way this role's score points. */
  better: Direction;
}

/** `stopped` is by the referee, and `error` one that the kit survives. The last two are for an `open` turn. */
export type TurnEnd = "returned" | "stopped" | "error" | "idle" | "time";

/** A bot's place at one game, as the referee sees it. */
export interface Seat<View = Json> {
  readonly index: number;
  readonly role: string;
  readonly team: Team | null;
  /** The bot in this seat. Its entrant chose the name, so treat that as unchecked text. */
  readonly bot: { readonly id: string; readonly name: string };
  /** The time that the bot has been charged in this game, in milliseconds. */
  readonly usedMs: number;
  /**
   * Shows the bot a view and resolves to what `read` makes of its answer. `read` gets unchecked input, and
   * throws `IllegalMove` to refuse it. That, or any other fault of the bot, rejects with `SeatFault`, now
   * and on every later call. A referee that lets it through ends the game as a forfeit.
   */
  ask<Move>(view: View, read: (answer: unknown) => Move): Promise<Move>;
  /**
   * Gives a turn to a bot that acts through calls. `serve` gets each request of its kit, unchecked, and returns
   * the reply, or undefined to end the turn there. Faults are as for `ask`. With `open`, the move limit holds
   * between calls and `open.cpuMs` for the whole turn; passing either is no fault, and ends the bot's game.
   */
  run(view: View, serve: (request: unknown) => Json | undefined, open?: { cpuMs: number }): Promise<TurnEnd>;
  /** Shows the bot a last view. Whatever it does then is ignored, and it can't be asked again. */
  tell(view: View): Promise<void>;
  /** Charges the bot with an illegal move, for a referee that can't judge its answer within `read`. */
  refuse(reason: string): Promise<void>;
  /**
   * Another copy of the bot, which starts afresh and shares nothing with the others. All copies draw on the bot's time for
   * the game, and a fault of one is the fault of all.
   */
  spawn(): Copy<View>;
}

export interface Copy<View = Json> extends Omit<Seat<View>, "run"> {
  /** Frees the copy, which can't be asked again. The end of the game does that too. */
  close(): Promise<void>;
}

export type Team = string | number;

/** A seat as a game's `seats` gives it. */
export type Place = string | { role: string; team?: Team | null };

/** The CPU time that a bot has for an answer, in milliseconds. */
export interface Limits {
  /** The limit for loading the bot and its first answer together. */
  firstMoveCpuMs: number;
  moveCpuMs: number;
}

/** What a referee writes down as it goes, so that a game that ends in a fault still has a replay. */
export interface Replay {
  /** What a drawing needs before the first move, such as a map. */
  setup: Json;
  moves: Json[];
}

/** Everything that a referee may touch. The same table and the same answers must give the same outcome. */
export interface Table<Options = unknown, View = Json> {
  seats: readonly Seat<View>[];
  options: Options;
  limits: Limits;
  random: Random;
  replay: Replay;
}

/** Each list has one entry for each seat. */
export interface Outcome {
  scores: number[];
  /** From 1. By default seats are ranked by score within their role, and a seat with a fault comes last. */
  ranks?: number[];
  tiebreaks?: number[];
  /** How near each seat came, from -1 for a rout to 1. No board uses it, but `hilltop compare` does where results tie. */
  margins?: number[];
  /** Why the game ended as it did, in a sentence or two. `{0}` stands for the name of the bot in seat 0, and so on. */
  reason?: string | undefined;
}

/** `turn` counts this seat's earlier views. */
type Asked = { role: string; turn: number };

/** How the game speaks to a bot that is an ordinary program. By default each side writes a line of JSON. */
export interface Protocol<View = Json> {
  /** The text for one view, with its line ends. */
  write?(view: View, seat: Asked): string;
  /** In place of `write`: the program is started for each view, and all that it prints is its answer. */
  eachMove?(view: View, seat: Asked): { args?: readonly string[]; stdin?: string };
  /** The line that ends an answer of several lines, in lower case. */
  lastLine?: string;
  /** In place of `lastLine`: whether these lines are the whole answer to the view. */
  isComplete?(lines: readonly string[], view: View): boolean;
  /** Turns the program's text into the answer that a function bot would have returned. Never throws. */
  read(text: string): unknown;
}

export interface HouseBot {
  name: string;
  role: string;
  description: string;
  /** Its entry file, under the game's `house` folder. */
  file: string;
  /** Whether new versions meet it in their trial. */
  trial?: boolean;
  /** False keeps a bot that thinks long out of the demo. */
  demo?: boolean;
}

export interface GameDefaults {
  gamesPerMatch: number;
  moveCpuMs: number;
  gameCpuMs?: number | null;
  /** What those limits measure. By default it is `cpu`. */
  clock?: "cpu" | "counted";
  memoryMb: number;
  onFault: "disqualify" | "forfeit";
  /** By default it is the usual one of the game's format. */
  ranking?: Ranking;
}

export interface Game<Options = unknown, View = Json> {
  id: string;
  title: string;
  summary: string;
  /** Raised whenever the same answers could give another outcome. */
  rulesVersion: number;
  format: Format;
  roles: readonly Role[];
  /** Which way `Outcome.tiebreaks` point, in a game that has them. */
  tiebreak?: Direction;
  /** What a tie-break is, for people, such as "the tick of the last payment". */
  tiebreakName?: string;
  /** A sentence that tells a person who plays by hand what to type. */
  moveHint?: string;
  /** For a game that lets a bot's bad orders pass: what is wrong with a person's, who then gets another go. */
  checkTyped?(answer: unknown, view: View): string | undefined;
  /** The faults that disqualify a bot, unless the arena's `onFault` is `forfeit`. */
  fatalFaults: readonly FaultKind[];
  defaults: GameDefaults;
  /** Checks the arena's `options`, and fills in their defaults. */
  options: ZodType<Options>;
  /** Each seat's role, and perhaps its team. `entrants` is the number of bots in the field, from `minBots` to 128. */
  seats(options: Options, field: { entrants: number }): readonly Place[];
  /** The fewest different bots at a table. By default it is 2. */
  minBots?: number;
  /** The most questions to one seat, after which a game is taken to be endless. By default it is 100,000. */
  maxTurns?: number;
  /** The most copies that one seat has open at once. Workers count their memory before they take the game. */
  maxCopies?: number;
  referee(table: Table<Options, View>): Promise<Outcome>;
  /**
   * The outcome of a game that the referee gave up because of these seats' faults. Without this, everyone
   * scores 0, and those seats rank last.
   */
  forfeit?(faulty: readonly Seat<View>[], table: Table<Options, View>): Outcome;
  /** Plays a replay through the rules again, and returns its scores. It is only for games that the referee played to their end. */
  rescore?(replay: Replay): number[];
  /** For loading and the first answer. By default it is 2 s. It is never less than a move's limit. */
  firstMoveCpuMs?(options: Options): number;
  protocol?: Protocol<View>;
  /** A module that exports `draw`, as `drawing.ts` describes. Without one, a replay is a list of its moves. */
  drawing?: URL;
  /** Holds `rules.md` and `picture.svg`, and the folders `kit`, `house` and `starters`. */
  folder: URL;
  houseBots: readonly HouseBot[];
  /** Set for a host's own game, to the frozen copy of its module. */
  module?: URL;
  /**
   * A host's promise that the referee always ends, keeps nothing between games, and has no chance or clock but `random`.
   * It then gets the shortcuts of a built-in game.
   */
  pure?: boolean;
}
