// What a ladder's matches say of each version: its counts, its sums and its rating. A large ladder goes through 300,000 matches
// here in each step, so these loops make few objects.
import {
  type Climber,
  type Contender,
  countSeat,
  newRating,
  type Rating,
  rateGame,
  rateTable,
} from "@hilltop/ranking";
import type { BookedMatch } from "./format.ts";

type Ranks = NonNullable<BookedMatch["ranks"]>;

/** By version id. */
export type Climbers = Map<
  number,
  Climber & { faults: number; sums: Record<"score" | "wins" | "games", number> }
>;

/** Whether a version's result against another counts for it. */
export type Rivalry = (id: number, other: number) => boolean;

/**
 * Games against a version that has left still count, so that nobody loses their wins.
 * They don't if it had the same owner, who could otherwise feed a bot wins and then withdraw the loser.
 */
export function rivalryAmong(present: readonly Contender[], departed: ReadonlyMap<number, string>): Rivalry {
  const owners = new Map([...departed, ...present.map(({ id, ownerId }) => [id, ownerId] as const)]);
  return (id, other) =>
    other !== id &&
    owners.has(id) &&
    owners.has(other) &&
    !(departed.has(other) && owners.get(other) === owners.get(id));
}

export function climbersOf(versions: readonly Contender[]): Climbers {
  return new Map(
    versions.map(({ id, botId, ownerId, name, role }) => [
      id,
      {
        id,
        botId,
        ownerId,
        name,
        role,
        games: 0,
        open: 0,
        faults: 0,
        seatings: [],
        tables: [],
        sums: { score: 0, wins: 0, games: 0 },
        rating: newRating(),
      },
    ]),
  );
}

/** Counts each match for those of its versions that have a rival in it. */
export function addMatches(
  climbers: Climbers,
  matches: readonly BookedMatch[],
  rivalry: Rivalry,
  gamesPerMatch: number,
): void {
  for (const { versionIds, ranks, means, faults, blocked } of matches) {
    // A blocked match is our fault, and is made up for against others.
    const games = ranks?.[0]?.length ?? (blocked ? 0 : gamesPerMatch);
    const table = versionIds.map((id) => climbers.get(id));
    const isPlain = isFullAndDistinct(table);
    for (let seat = 0; seat < table.length; seat++) {
      const climber = table[seat];
      if (!climber) continue;
      const { id } = climber;
      if (!isPlain && !versionIds.some((other) => rivalry(id, other))) continue;
      for (let game = 0; ranks && game < games; game++) {
        climber.sums.score += means?.[seat] ?? 0;
        climber.sums.wins += winOf(ranks, seat, game);
        climber.sums.games++;
      }
      if (!countSeat(climber, versionIds, seat, games)) continue;
      climber.open += Number(!ranks && !blocked);
      climber.faults +=
        faults?.reduce((most, own, at) => (versionIds[at] === id ? Math.max(most, own) : most), 0) ?? 0;
    }
  }
}

/** Nearly always each seat has a climber of its own. Then all results count, and nobody need ask who is whose rival. */
function isFullAndDistinct<Seated>(table: readonly (Seated | undefined)[]): table is Seated[] {
  return table.every((own, seat) => own && table.indexOf(own) === seat);
}

/** A seat's share of first place. */
function winOf(ranks: Ranks, seat: number, game: number): number {
  const own = ranks[seat]?.[game] as number;
  let level = 0;
  for (const other of ranks) {
    if ((other[game] as number) < own) return 0;
    if (other[game] === own) level++;
  }
  return 1 / level;
}

/** Takes each climber's rating through these finished matches. */
export function rate(climbers: Climbers, matches: readonly BookedMatch[], rivalry: Rivalry): void {
  const present = new Map(climbers.values().map(({ id, rating }) => [id, rating]));
  const gone = new Map<number, Rating>();
  const ratingOf = (id: number): Rating =>
    present.get(id) ?? gone.get(id) ?? (gone.set(id, newRating()).get(id) as Rating);
  for (const { versionIds, ranks } of matches) {
    const found = versionIds.map((id) => present.get(id));
    const isPlain = isFullAndDistinct(found);
    const table = isPlain ? found : versionIds.map(ratingOf);
    for (let game = 0; game < (ranks?.[0]?.length ?? 0); game++) {
      const places = (ranks as Ranks).map((own) => own[game] as number);
      const after = isPlain ? rateTable(table, places) : rateByViews(table, versionIds, places, rivalry);
      for (let seat = 0; seat < table.length; seat++) {
        const own = table[seat] as Rating;
        ({ mu: own.mu, sigma: own.sigma } = after[seat] as Rating);
      }
    }
  }
}

/** Rates each seat as if only its rivals had been at the table. */
function rateByViews(
  before: readonly Rating[],
  versionIds: readonly number[],
  places: number[],
  rivalry: Rivalry,
): Rating[] {
  const ratings = new Map(versionIds.map((id, seat) => [id, before[seat] as Rating]));
  const placings = versionIds.map((id, seat) => ({ id, rank: places[seat] as number }));
  return versionIds.map((id) => {
    const seen = placings.filter((other) => other.id === id || rivalry(id, other.id));
    return (seen.some((other) => other.id !== id) ? rateGame(ratings, seen) : ratings).get(id) as Rating;
  });
}
