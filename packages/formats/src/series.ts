// Two bots meet in a series: a match in each order of seats, both on the same seeds. Whoever wins more games takes it.
import type { Fixture, MatchResult, Series } from "./format.ts";

/** A level series gets another leg, on new seeds, until it has had this many. Then the better seed takes it. */
const MOST_LEGS = 3;

export interface Stage {
  /** The round's number, from 1. */
  stage: number;
  allowsDraws: boolean;
  /** The best first. */
  seeds: readonly number[];
  /** False for a version that has left since the draw. */
  isPresent(id: number): boolean;
  findMatch(number: number, versionIds: readonly number[]): MatchResult | undefined;
}

/** How a series stands by the matches so far, and the fixtures that it needs next. */
export function followSeries(versionIds: number[], terms: Stage): { series: Series; owed: Fixture[] } {
  const { stage, seeds, isPresent } = terms;
  const series: Series = {
    versionIds,
    wins: versionIds.map(() => 0),
    winner: null,
    decidedBy: null,
    serials: [],
  };
  const decide = (decidedBy: Series["decidedBy"], among: number[]) => {
    const [winner = null] = among.toSorted((a, b) => seeds.indexOf(a) - seeds.indexOf(b));
    return { series: { ...series, decidedBy, winner }, owed: [] };
  };
  if (versionIds.length < 2) return decide("bye", versionIds);

  for (let leg = 1; leg <= MOST_LEGS; leg++) {
    const number = MOST_LEGS * (stage - 1) + leg;
    const tables = [versionIds, versionIds.toReversed()];
    const matches = tables.flatMap((table) => terms.findMatch(number, table) ?? []);
    if (matches.filter(({ seats }) => seats).length < tables.length) {
      const present = versionIds.filter(isPresent);
      if (present.length < 2) return decide("walkover", present.length > 0 ? present : versionIds);
      const unbooked = tables.filter((table) => !terms.findMatch(number, table));
      return {
        series,
        owed: unbooked.map((table) => ({ versionIds: table, forId: table[0] as number, number, stage })),
      };
    }
    series.serials.push(...matches.map(({ serial }) => serial));
    series.wins = versionIds.map((id, side) => (series.wins[side] as number) + winsOf(id, matches));
    const seats = matches.flatMap((match) => match.seats ?? []);
    const sound = versionIds.filter(
      (id) => !seats.some(({ versionId, isFatal }) => versionId === id && isFatal),
    );
    if (sound.length === 1) return decide("fault", sound);
    const leaders = versionIds.filter((_, side) => series.wins[side] === Math.max(...series.wins));
    if (leaders.length === 1) return decide("games", leaders);
    if (terms.allowsDraws) return decide("draw", []);
  }
  return decide("seed", versionIds);
}

function winsOf(id: number, matches: readonly MatchResult[]): number {
  return matches.flatMap(({ seats }) => {
    const [own, other] = seats?.[0]?.versionId === id ? seats : (seats?.toReversed() ?? []);
    return own?.ranks.filter((rank, game) => rank < (other?.ranks[game] as number)) ?? [];
  }).length;
}
