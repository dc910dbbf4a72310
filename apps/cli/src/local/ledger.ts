import type { Contest, Ledger, Plan } from "@hilltop/formats";
import { makeRandom } from "@hilltop/games";
import type { SeatRecord } from "@hilltop/match";
import { type Contender, countMatch, emptyTally, type FatalFault } from "@hilltop/ranking";

export type SeatResult = Pick<SeatRecord, "score" | "rank" | "tiebreak" | "fault">;

export interface LocalMatch {
  versionIds: number[];
  number: number;
  /** By seat and game. Null until it has been played. */
  results: SeatResult[][] | null;
}

export type LocalFault = FatalFault & { match: LocalMatch; seat: number };
type Terms = Pick<Contest, "seats" | "settings"> & { seed: string; sharesSeeds: boolean };

/** A tournament in memory, whose field is there from the start. */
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
        versionIds: match.versionIds,
        versionId: match.versionIds[seat] as number,
      })),
    );
    const matches = this.matches.map(({ versionIds, results }) => ({
      versionIds,
      blocked: false,
      ranks: results?.map((games) => games.map(({ rank }) => rank)) ?? null,
    }));
    return {
      ...this.#terms,
      isRerun: false,
      room: Infinity,
      contenders: this.#contenders,
      incumbents: new Set(),
      building: [],
      booked: this.#booked,
      unfinished: matches.filter(({ ranks }) => !ranks),
      faults: seats.filter(({ games }) => games.at(-1)?.fault?.fatal),
      random: (purpose) => makeRandom(`${this.#terms.seed} ${purpose}`),
      firstResults: async () => new Map(seats.map(({ versionId }) => [versionId, versionId])),
      matches: async () => matches,
      async tallies(members) {
        const tallies = new Map(members.values().map((id) => [id, emptyTally()]));
        for (const { versionId, versionIds, games } of seats) {
          const tally = versionIds.every((id) => members.has(id)) && tallies.get(versionId);
          const tiebreaks = games.map(({ tiebreak }) => tiebreak ?? 0);
          if (tally) countMatch(tally, { scores: games.map(({ score }) => score), tiebreaks }, 1);
        }
        return tallies;
      },
    };
  }
}
