import { type Contender, countMatch, emptyTally, type FatalFault, mean, type Tally } from "@hilltop/ranking";
import type { Ledger } from "./advance.ts";
import type { Contest, Fixture, MatchResult, Plan } from "./format.ts";

/** One seat's part in one game. */
export interface SeatResult {
  score: number;
  rank: number;
  tiebreak: number | null;
  fault: { fatal: boolean } | null;
  isForfeit: boolean;
  isUnscored: boolean;
  isCertain?: boolean;
}

export interface LocalMatch<Result = SeatResult> extends Pick<Fixture, "versionIds" | "entrants"> {
  serial: number;
  number: number;
  round: number;
  /** By seat and game. Null until it has been played. */
  results: Result[][] | null;
}

export type LocalFault<Result> = FatalFault & { match: LocalMatch<Result>; seat: number };
type Terms = Pick<Contest, "seats" | "minBots" | "roles" | "settings" | "random"> & { sharesSeeds: boolean };

const BEGUN = { matchesDone: 1, score: null, tiebreak: null, faults: 0, forfeits: 0 };

const numbersOf = (games: readonly SeatResult[], has: (game: SeatResult) => unknown): number[] =>
  games.flatMap((game, index) => (has(game) ? index + 1 : []));

function resultOf({ serial, number, versionIds, results }: LocalMatch): MatchResult {
  const seats = results?.map((games, seat) => ({
    versionId: versionIds[seat] as number,
    scores: games.map(({ score }) => score),
    ranks: games.map(({ rank }) => rank),
    tiebreaks: games.map(({ tiebreak }) => tiebreak ?? 0),
    faults: games.filter(({ fault }) => fault).length,
    faultyGames: numbersOf(games, ({ fault }) => fault),
    forfeits: games.filter(({ isForfeit }) => isForfeit).length,
    isFatal: games.some(({ fault }) => fault?.fatal),
    isCertain: !!games[0]?.isCertain,
  }));
  return {
    serial,
    number,
    versionIds,
    seats: seats ?? null,
    unscored: numbersOf(results?.[0] ?? [], ({ isUnscored }) => isUnscored),
  };
}

/** A tournament in memory, whose field is there from the start, as in a rerun. */
export class MemoryLedger<Result extends SeatResult> implements Ledger<LocalFault<Result>> {
  readonly matches: LocalMatch<Result>[] = [];
  matchesToCome = 0;
  readonly #booked = new Set<number>();
  /** The versions of each round. */
  readonly #rounds: (readonly number[])[] = [];
  readonly #terms: Terms;
  readonly #contenders: readonly Contender[];

  constructor(contenders: readonly Contender[], terms: Terms) {
    this.#contenders = contenders;
    this.#terms = terms;
  }

  async book({ fixtures, round: field, draw, booked = [], matchesToCome }: Plan): Promise<void> {
    if (draw) this.#rounds.push(draw);
    const round = field ? this.#rounds.push(field) : 0;
    const earlier = round === 0 ? this.matches.length : 0;
    for (const [index, { versionIds, entrants, number: given }] of fixtures.entries()) {
      const number = given ?? (this.#terms.sharesSeeds ? 0 : earlier + index + 1);
      this.matches.push({
        serial: this.matches.length + 1,
        versionIds,
        entrants,
        number,
        round,
        results: null,
      });
    }
    for (const id of booked) this.#booked.add(id);
    this.matchesToCome = matchesToCome;
  }

  async read(): Promise<Contest<LocalFault<Result>>> {
    const results = this.matches.map(resultOf);
    const tablesAmong = (isIn: (id: number) => boolean) =>
      results.flatMap(({ versionIds, seats }) => (seats && versionIds.every(isIn) ? [seats] : []));
    const matches = results.map(({ serial, versionIds, seats }) => ({
      ...{ serial, versionIds, isCertain: !!seats?.[0]?.isCertain },
      blocked: false,
      faults: seats?.map(({ faults }) => faults ?? 0) ?? null,
      ranks: seats?.map(({ ranks }) => ranks) ?? null,
      means: seats?.map(({ scores }) => mean(scores)) ?? null,
    }));
    const rounds = this.#rounds.map((versionIds, index) => {
      const isPlaying = this.matches.some(({ round, results }) => round === index + 1 && !results);
      return { number: index + 1, versionIds, state: isPlaying ? "playing" : "complete" } as const;
    });
    return {
      ...this.#terms,
      isRerun: true,
      room: Infinity,
      contenders: this.#contenders,
      incumbents: new Set(),
      building: [],
      mayDraw: async () => true,
      quietMs: async () => Infinity,
      gatheredMs: 0,
      booked: this.#booked,
      unfinished: matches.filter(({ ranks }) => !ranks),
      faults: this.matches.flatMap((match) =>
        match.versionIds.flatMap((versionId, seat) =>
          match.results?.[seat]?.some(({ fault }) => fault?.fatal)
            ? { versionId, versionIds: match.versionIds, match, seat }
            : [],
        ),
      ),
      // Only a server shows how far a version is, so this says no more than who has begun.
      beginnings: async () =>
        new Map(
          results
            .flatMap(({ seats }) => seats ?? [])
            .map(({ versionId }) => [versionId, { ...BEGUN, newest: versionId }]),
        ),
      matches: async () => matches,
      departed: async () => [],
      tablesWith: async (id, others) =>
        tablesAmong((each) => each === id || others.includes(each)).filter((seats) =>
          seats.some(({ versionId }) => versionId === id),
        ),
      rounds: async () => rounds,
      results: async (round = 0) => results.filter((_, index) => this.matches[index]?.round === round),
      counted: async () => [],
      async tallies(members) {
        const tallies = new Map(members.values().map((id) => [id, emptyTally()]));
        for (const table of tablesAmong((id) => members.has(id))) {
          for (const seat of table) countMatch(tallies.get(seat.versionId) as Tally, seat, table);
        }
        return tallies;
      },
    };
  }
}
