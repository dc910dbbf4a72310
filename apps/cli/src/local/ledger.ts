import type { Contest, Ledger, Plan } from "@hilltop/formats";
import { makeRandom } from "@hilltop/games";
import type { SeatRecord } from "@hilltop/match";
import { type Contender, countMatch, emptyTally, type FatalFault, type Tally } from "@hilltop/ranking";

export type SeatResult = Pick<SeatRecord, "score" | "rank" | "tiebreak" | "fault"> & { isForfeit: boolean };

export interface LocalMatch {
  versionIds: number[];
  number: number;
  /** By seat and game. Null until it has been played. */
  results: SeatResult[][] | null;
}

export type LocalFault = FatalFault & { match: LocalMatch; seat: number };
type Terms = Pick<Contest, "seats" | "settings"> & { seed: string; sharesSeeds: boolean };

const BEGUN = { matchesDone: 1, score: null, tiebreak: null, faults: 0, forfeits: 0 };

const scoresOf = (games: readonly SeatResult[]) => ({
  scores: games.map(({ score }) => score),
  tiebreaks: games.map(({ tiebreak }) => tiebreak ?? 0),
  faults: games.filter(({ fault }) => fault).length,
  forfeits: games.filter(({ isForfeit }) => isForfeit).length,
});

/** A tournament in memory, whose field is there from the start, as in a rerun. */
export class MemoryLedger implements Ledger<LocalFault> {
  readonly matches: LocalMatch[] = [];
  matchesToCome = 0;
  readonly #booked = new Set<number>();
  readonly #terms: Terms;
  readonly #contenders: readonly Contender[];

  constructor(contenders: readonly Contender[], terms: Terms) {
    this.#contenders = contenders;
    this.#terms = terms;
  }

  async book({ fixtures, booked = [], matchesToCome }: Plan): Promise<void> {
    for (const { versionIds } of fixtures) {
      this.matches.push({
        versionIds,
        number: this.#terms.sharesSeeds ? 0 : this.matches.length + 1,
        results: null,
      });
    }
    for (const id of booked) this.#booked.add(id);
    this.matchesToCome = matchesToCome;
  }

  async read(): Promise<Contest<LocalFault>> {
    const seats = this.matches.flatMap((match) =>
      (match.results ?? []).map((games, seat) => ({
        match,
        seat,
        games,
        ...scoresOf(games),
        versionIds: match.versionIds,
        versionId: match.versionIds[seat] as number,
      })),
    );
    const matches = this.matches.map(({ versionIds, results }) => ({
      versionIds,
      blocked: false,
      faults: results?.map((games) => scoresOf(games).faults) ?? null,
      ranks: results?.map((games) => games.map(({ rank }) => rank)) ?? null,
    }));
    return {
      ...this.#terms,
      isRerun: true,
      room: Infinity,
      contenders: this.#contenders,
      incumbents: new Set(),
      building: [],
      booked: this.#booked,
      unfinished: matches.filter(({ ranks }) => !ranks),
      faults: seats.filter(({ games }) => games.at(-1)?.fault?.fatal),
      random: (purpose) => makeRandom(`${this.#terms.seed} ${purpose}`),
      // Only a server shows how far a version is, so this says no more than who has begun.
      beginnings: async () =>
        new Map(seats.map(({ versionId }) => [versionId, { ...BEGUN, newest: versionId }])),
      matches: async () => matches,
      departed: async () => [],
      seatsWith: async (id, others) =>
        seats.filter(
          ({ versionIds }) =>
            versionIds.includes(id) && versionIds.every((each) => each === id || others.includes(each)),
        ),
      async tallies(members) {
        const tallies = new Map(members.values().map((id) => [id, emptyTally()]));
        for (const seat of seats.filter(({ versionIds }) => versionIds.every((id) => members.has(id)))) {
          countMatch(tallies.get(seat.versionId) as Tally, seat, 1);
        }
        return tallies;
      },
    };
  }
}
