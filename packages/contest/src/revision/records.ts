// What a revision reads and writes. The store keeps these records in Postgres.
import type { Problem, Provisional, RankChange, ReferenceStanding, Standing } from "@hilltop/contract";
import type { Bracket, Contest, Counted, Ledger, Plan } from "@hilltop/formats";
import { type Game, makeRandom, minBotsOf, rolesOf, termsOf } from "@hilltop/games";
import type { Contender, FatalFault } from "@hilltop/ranking";
import type { VersionState } from "../seen.ts";
import type { TournamentState } from "../state.ts";

export type {
  Beginning,
  BookedMatch,
  Bracket,
  Counted,
  Fixture,
  MatchResult,
  PlayedSeat,
  Round,
} from "@hilltop/formats";

/** What a revision decides about a version. */
export interface Verdict extends Pick<VersionState, "status" | "problem" | "faults"> {
  id: number;
  provisional: Provisional | null;
}

/** A version that is owed matches. A disqualified one still is. */
export interface Competitor extends Contender, Verdict, Pick<Standing, "author" | "language" | "version"> {
  isErased: boolean;
  /** False once its program has been erased. */
  canPlay: boolean;
}

export interface StoredFault extends FatalFault {
  problem: Problem;
}

export interface Board {
  items: Standing[];
  references: ReferenceStanding[];
}

export interface Revision {
  tournamentId: string;
  boards: (Board & { role: string; changes: RankChange[] })[];
  counted: Counted[];
  bracket: Bracket | null;
  /** Whether only idle play has brought it. */
  isIdle: boolean;
}

type Terms =
  "mayDraw" | "seats" | "minBots" | "roles" | "settings" | "random" | "isRerun" | "contenders" | "incumbents";

/** All that a format is told of a tournament's past. */
export type History = Omit<Contest<StoredFault>, Terms>;

export interface Booking extends Plan {
  /** Whether the matches are numbered, because each has seeds of its own. */
  isNumbered: boolean;
  maxCopies: number;
  /** Whether the matches are idle ones, which nobody waits for. */
  isIdle?: boolean;
}

/** One arena's records, for one transaction that has its lock. `Own` is a competitor as they know it. */
export interface Records<Own extends Competitor> {
  /** Oldest first. */
  competitors(): Promise<Own[]>;
  history(tournament: TournamentState, competitors: readonly Own[]): Promise<History>;
  book(tournament: TournamentState, competitors: readonly Own[], booking: Booking): Promise<void>;
  /** Drops the work that these versions have yet to finish. Their matches in a round stay, unless `breaksRounds` is set. */
  unbook(versionIds: readonly number[], breaksRounds?: boolean): Promise<void>;
  saveVerdicts(verdicts: readonly Verdict[]): Promise<void>;
  /** The first fault of each of these versions, preferably from a match among the competitors. */
  firstFaults(
    tournamentId: string,
    competitors: readonly Own[],
    versionIds: readonly number[],
  ): Promise<Map<number, Problem>>;
  /** These three are the latest revision's, unless another is named. */
  board(role: string, revision?: number): Promise<Board>;
  counted(): Promise<Counted[]>;
  bracket(): Promise<Bracket | null>;
  /** Deletes a tournament's idle matches that are finished, but for the newest `kept` and those with a fatal fault. */
  forgetIdle(tournamentId: string, kept: number): Promise<void>;
  /** Deletes those that aren't finished. */
  dropIdle(tournamentId: string): Promise<void>;
  /** Stores the next revision. */
  publish(revision: Revision): Promise<void>;
  /** Whether a build or a match is still owed. Idle matches don't count. */
  hasWork(): Promise<boolean>;
}

export function ledgerOf<Own extends Competitor>(
  records: Records<Own>,
  game: Game,
  tournament: TournamentState,
  all: readonly Own[],
  isOver = false,
): Ledger<StoredFault> & { book(plan: Plan & Pick<Booking, "isIdle">): Promise<void> } {
  const [{ play }, isRerun] = [tournament, tournament.phase === "rerun"];
  const { format, ranking } = termsOf(game, play);
  const contenders = all.filter(({ isErased }) => !(isRerun && isErased));
  const terms: Pick<Contest, Terms> = {
    ...{ isRerun, contenders, roles: game.roles, minBots: minBotsOf(game), settings: { ...play, ranking } },
    mayDraw: async () => isOver && !(await records.hasWork()),
    seats: (entrants) => rolesOf(game, play.options, entrants),
    random: (purpose) => makeRandom(`${play.seed} ${purpose}`),
    incumbents: new Set(contenders.flatMap(({ id, status }) => (status === "ranked" ? id : []))),
  };
  let reading: Promise<Contest<StoredFault>> | undefined;
  return {
    read: () =>
      (reading ??= records.history(tournament, contenders).then((history) => ({ ...history, ...terms }))),
    book(plan) {
      if (plan.fixtures.length > 0 || plan.booked?.length || plan.draw) reading = undefined;
      return records.book(tournament, contenders, {
        ...plan,
        isNumbered: !format.sharesSeeds,
        maxCopies: game.maxCopies ?? 0,
      });
    },
  };
}
