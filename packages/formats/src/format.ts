import type {
  Contender,
  FatalFault,
  Field,
  SeatScores,
  Summary,
  Tally,
  UnfinishedMatch,
} from "@hilltop/ranking";

/**
 * Who plays whom, and how results become a leaderboard. A format is pure: it reads a `Contest`, and changes nothing.
 * To add one, write this and list it in `registry.ts`.
 */
export interface Format {
  id: string;
  traits: Traits;
  /** Whether all matches play the same seeds. If not, each is numbered, and the same versions may meet again. */
  sharesSeeds: boolean;
  /** What a host's own game gets unless it says otherwise. */
  usual: {
    gamesPerMatch: number;
    faultsAreFatal: boolean;
    seats(roles: readonly string[]): readonly string[];
  };
  /** Why a game with these seats, each named by its role, can't be played in this format. Null if it can. */
  objection(seats: readonly string[]): string | null;
  /** What to book now. */
  next(contest: Contest): Promise<Plan>;
  /** Whether these versions have played all that they owe, so that a rerun can go live. */
  isComplete(contest: Contest, needed: ReadonlySet<number>): Promise<boolean>;
  standings<Fault extends FatalFault>(contest: Contest<Fault>): Promise<Standings<Fault>>;
}

/** What the API and the site may know about a format. */
export interface Traits {
  /** The heading of a leaderboard's `score`. */
  scoreName: string;
  /** Whether a bot is judged by the game's scores, or only by the places that they give. */
  judgesBy: "score" | "place";
  hasOpponents: boolean;
  /** Whether every pairing has a result, which a grid can show. */
  hasGrid: boolean;
  /** Whether the setting `gamesPerBot` applies. */
  hasShare: boolean;
}

/** One tournament as it stands. What is dear to read is a function, so that a format pays only for what it uses. */
export interface Contest<Fault extends FatalFault = FatalFault> {
  /** The role of each seat. */
  seats: readonly string[];
  settings: { gamesPerMatch: number; gamesPerBot: number | null };
  isRerun: boolean;
  /** About how many more matches should be booked now. A format that owes more books them in later steps. */
  room: number;
  /** Oldest first. */
  contenders: readonly Contender[];
  /** The contenders that are on the leaderboards now. */
  incumbents: ReadonlySet<number>;
  /** Versions that may yet become contenders. */
  building: readonly number[];
  /** The contenders that earlier plans have named in `booked`. */
  booked: ReadonlySet<number>;
  unfinished: readonly UnfinishedMatch[];
  faults: readonly Fault[];
  /** A stream of chance that follows from the tournament's seed and `purpose`. */
  random(purpose: string): { next(): number };
  /** What each of these versions has played against the contenders so far, if anything. */
  beginnings(versionIds: readonly number[]): Promise<ReadonlyMap<number, Beginning>>;
  /** Every match, in the order of booking. */
  matches(): Promise<readonly BookedMatch[]>;
  /** The versions that were withdrawn or replaced. Banned ones aren't among them. */
  departed(): Promise<readonly Pick<Contender, "id" | "ownerId">[]>;
  /** The results of all seats in a version's matches against these others. */
  seatsWith(
    versionId: number,
    others: readonly number[],
  ): Promise<readonly (SeatScores & { versionId: number })[]>;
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
  /** Null until it has a result that could count. */
  score: number | null;
  tiebreak: number | null;
  faults: number;
  forfeits: number;
}

export interface BookedMatch extends UnfinishedMatch {
  /** By seat, the number of games with a fault. */
  faults: readonly number[] | null;
  /** By seat and game. Null until the match is finished. */
  ranks: readonly (readonly number[])[] | null;
}

export interface Fixture {
  /** By seat. */
  versionIds: number[];
  /** The version that the match is booked for. It takes its owner's turn in the queue. */
  forId: number;
}

export interface Plan {
  fixtures: Fixture[];
  /** About how many matches will be booked after these. */
  matchesToCome: number;
  /** Versions to add to `Contest.booked`. */
  booked?: number[];
  /** Versions that have finished all matches against each other, so that their sums can be made ahead of need. */
  finished?: Set<number>;
}

export type Figures = Omit<Summary, "total" | "tiebreak"> & { total: number | null; tiebreak: number | null };

export interface Standings<Fault> extends Field<Fault> {
  /** For the members that have a result. These are ranked. */
  figures: Map<number, Figures>;
  /** For other contenders that have begun. */
  progress: ReadonlyMap<number, Progress>;
}
