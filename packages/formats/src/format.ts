import type {
  Contender,
  FatalFault,
  Field,
  Ranking,
  SeatScores,
  Summary,
  Tally,
  UnfinishedMatch,
} from "@hilltop/ranking";
import type { Counted, Listed } from "./counted.ts";

/**
 * Who plays whom, and how results become a leaderboard. A format is pure: it reads a `Contest`, and changes nothing.
 * To add one, write this and list it in `registry.ts`.
 */
export interface Format {
  id: string;
  traits: Traits;
  /** The rankings that make sense in it, the usual one first. */
  rankings: readonly [Ranking, ...Ranking[]];
  /** Whether all matches play the same seeds. If not, each is numbered, and the same versions may meet again. */
  sharesSeeds: boolean;
  /** Whether its standings are the same before and after booking, so that one reading serves both. */
  ranksBeforeBooking?: boolean;
  /** What a host's own game gets unless it says otherwise. */
  usual: {
    gamesPerMatch: number;
    faultsAreFatal: boolean;
    seats(roles: readonly string[], entrants: number): readonly string[];
  };
  /** Why a game with these seats, each named by its role, can't be played in this format. Null if it can. */
  objection(seats: readonly string[]): string | null;
  /** What to book now. */
  next(contest: Contest): Promise<Plan>;
  /** This many further matches for a tournament that owes none. Only a format that can go on for ever has this. */
  idle?(contest: Contest, matches: number): Promise<Fixture[]>;
  /** Whether these versions have played all that they owe, so that a rerun can go live. */
  isComplete(contest: Contest, needed: ReadonlySet<number>): Promise<boolean>;
  standings<Fault extends FatalFault>(contest: Contest<Fault>): Promise<Standings<Fault>>;
}

/** What the API and the site may know about a format. */
export interface Traits {
  hasOpponents: boolean;
  /** Whether every pairing has a result, which a grid can show. */
  hasGrid: boolean;
  /** Whether the setting `gamesPerBot` applies. */
  hasShare: boolean;
  /** Whether the whole field shares its games. All then wait for the slowest bot, and a game outlasts a bot's fault. */
  isCrowded: boolean;
  /** Whether it is drawn after closing, and played in rounds of series. */
  hasBracket?: boolean;
}

/** One tournament as it stands. What is dear to read is a function, so that a format pays only for what it uses. */
export interface Contest<Fault extends FatalFault = FatalFault> {
  /** The role of each seat, in a field of this many bots. By default that is the smallest field. */
  seats(entrants?: number): readonly string[];
  /** The fewest different bots at a table. */
  minBots: number;
  roles: readonly { id: string; better: "higher" | "lower" }[];
  settings: { gamesPerMatch: number; gamesPerBot: number | null; ranking: Ranking };
  isRerun: boolean;
  /** About how many more matches should be booked now. A format that owes more books them in later steps. */
  room: number;
  /** Oldest first. */
  contenders: readonly Contender[];
  /** The contenders that are on the leaderboards now. */
  incumbents: ReadonlySet<number>;
  /** Versions that may yet become contenders. */
  building: readonly number[];
  /** Whether the field is complete: the arena is over, and all that came in time has been built and played. */
  mayDraw(): Promise<boolean>;
  /** How long ago a bot was last submitted or withdrawn. */
  quietMs(): Promise<number>;
  /** For how long plans have been asking to be called again, with `gatherMs`. */
  gatheredMs: number;
  /** The contenders that earlier plans have named in `booked`. */
  booked: ReadonlySet<number>;
  unfinished: readonly UnfinishedMatch[];
  faults: readonly Fault[];
  /** A stream of chance that follows from the tournament's seed and `purpose`. */
  random(purpose: string): { next(): number; shuffle<Item>(items: readonly Item[]): Item[] };
  /** What each of these versions has played against the contenders so far, if anything. */
  beginnings(versionIds: readonly number[]): Promise<ReadonlyMap<number, Beginning>>;
  /** Every match, in the order of booking. */
  matches(): Promise<readonly BookedMatch[]>;
  /** The versions that were withdrawn or replaced. Banned ones aren't among them. */
  departed(): Promise<readonly Pick<Contender, "id" | "ownerId">[]>;
  /** The seats of each of a version's matches against these others. */
  tablesWith(versionId: number, others: readonly number[]): Promise<readonly (readonly PlayedSeat[])[]>;
  /** The latest round, after at least the last five complete ones before it. */
  rounds(): Promise<readonly Round[]>;
  /** Every match of a round in full, in the order of booking. By default, those that are in no round. */
  results(round?: number): Promise<readonly MatchResult[]>;
  /** The matches that the latest standings counted, for the incumbents that must wait for new ones. */
  counted(): Promise<readonly Counted[]>;
  /** The sums of each member's results against the others. All of their matches must be finished. */
  tallies(members: ReadonlySet<number>): Promise<ReadonlyMap<number, Tally>>;
}

export interface Beginning extends Progress {
  /** The newest version id at the time of its first result. */
  newest: number;
}

/** How far a version is that isn't ranked yet. */
export interface Progress {
  matchesDone: number;
  /** At least this many are owed in all, even if fewer are booked. */
  matchesOwed?: number;
  /** Why it has no match to play just now, if the format has a reason of its own. */
  waitingFor?: string;
  /** Null until it has a result that could count. */
  score: number | null;
  tiebreak: number | null;
  faults: number;
  forfeits: number;
}

export const NOT_BEGUN: Progress = { matchesDone: 0, score: null, tiebreak: null, faults: 0, forfeits: 0 };

export interface BookedMatch extends UnfinishedMatch, Listed {
  isIdle?: boolean;
  isCertain?: boolean;
  /** By seat, the number of games with a fault. */
  faults: readonly number[] | null;
  /** By seat and game. Null until the match is finished. */
  ranks: readonly (readonly number[])[] | null;
  /** By seat, the mean score. */
  means: readonly number[] | null;
}

export interface PlayedSeat extends SeatScores {
  versionId: number;
}

export interface MatchResult extends Listed {
  number: number;
  /** Null until the match is finished. `faultyGames` are numbers, from 1. */
  seats: readonly (PlayedSeat & { faultyGames: readonly number[]; isFatal: boolean })[] | null;
  /** The numbers of the games that a fault ended, and that have no score. */
  unscored: readonly number[];
}

/** Matches that were booked together for one field, and that count only together. */
export interface Round {
  number: number;
  /** The field, of which some may have been left out of its matches. */
  versionIds: readonly number[];
  /** It is `broken` if it has lost a match, as by a ban, and `stuck` if all that it has left are blocked. */
  state: "playing" | "complete" | "broken" | "stuck";
}

export interface Fixture {
  /** By seat. */
  versionIds: number[];
  /** The version that the match is booked for. It takes its owner's turn in the queue. */
  forId: number;
  /**
   * Set for a crowd's table, to the size of the field that its seats follow from. Such a table is seated afresh for each
   * game, and no bot's fault ends its match.
   */
  entrants?: number;
  /** In a bracket, the number that its seeds follow from, and the number of its round. Other formats' are numbered as they come. */
  number?: number;
  stage?: number;
}

export interface Plan {
  fixtures: Fixture[];
  /** About how many matches will be booked after these. */
  matchesToCome: number;
  /** Makes the fixtures a new round of these versions, and drops what is left of earlier rounds. */
  round?: number[];
  /** Fixes a bracket's field, the best seed first. It is kept as a round without matches. */
  draw?: readonly number[] | undefined;
  /** Asks for another step after this long, by when more changes may have come. */
  gatherMs?: number;
  /** Versions to add to `Contest.booked`. */
  booked?: number[];
  /** Versions that have finished all matches against each other, so that their sums can be made ahead of need. */
  finished?: Set<number>;
}

/** A bot's series in a bracket. Only Swiss has points and their tie-breaks. */
export type SeriesRecord = Record<"won" | "drawn" | "lost", number> &
  Partial<Record<"points" | "buchholz" | "sonnebornBerger", number>>;

export interface Figures extends Omit<Summary, "total" | "tiebreak"> {
  total: number | null;
  tiebreak: number | null;
  series?: SeriesRecord;
}

export interface Series {
  /** One alone has a bye. */
  versionIds: number[];
  /** The games that each has won. */
  wins: number[];
  winner: number | null;
  /** Null while it is being played. */
  decidedBy: "games" | "draw" | "seed" | "fault" | "walkover" | "bye" | null;
  /** The serial numbers of its matches. */
  serials: number[];
}

export interface Bracket {
  /** The drawn versions, the best seed first. */
  seeds: number[];
  rounds: { name: string; series: Series[] }[];
  /** Until then, the last round is being played. */
  isOver: boolean;
}

/** No table has more seats. */
export const MOST_SEATS = 128;

export interface Standings<Fault> extends Field<Fault> {
  /** For the members that have a result. These are ranked. */
  figures: Map<number, Figures>;
  /** The matches behind those figures. */
  counted: Counted[];
  /** For other contenders that have begun. */
  progress: ReadonlyMap<number, Progress>;
  /** A sentence, if nothing can be played until more bots come. */
  waitingFor?: string | undefined;
  /** Once one has been drawn. */
  bracket?: Bracket | undefined;
}
