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
    for (let seat = 0; seat < versionIds.length; seat++) {
      const id = versionIds[seat] as number;
      const climber = climbers.get(id);
      if (!climber || !versionIds.some((other) => rivalry(id, other))) continue;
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

/** Gives each climber its rating after these finished matches. */
export function rate(climbers: Climbers, matches: readonly BookedMatch[], rivalry: Rivalry): void {
  const ratings = new Map<number, Rating>();
  for (const { versionIds, ranks } of matches) {
    // Nearly always each seat has a version of its own, and all results count.
    const isPlain = versionIds.every((id, seat) => climbers.has(id) && versionIds.indexOf(id) === seat);
    for (let game = 0; game < (ranks?.[0]?.length ?? 0); game++) {
      const places = (ranks as Ranks).map((own) => own[game] as number);
      const after = isPlain
        ? rateTable(
            versionIds.map((id) => ratings.get(id) ?? newRating()),
            places,
          )
        : rateByViews(ratings, versionIds, places, rivalry);
      for (let seat = 0; seat < after.length; seat++)
        ratings.set(versionIds[seat] as number, after[seat] as Rating);
    }
  }
  for (const climber of climbers.values()) climber.rating = ratings.get(climber.id) ?? climber.rating;
}

/** Rates each seat as if only its rivals had been at the table. */
function rateByViews(
  ratings: ReadonlyMap<number, Rating>,
  versionIds: readonly number[],
  places: number[],
  rivalry: Rivalry,
): Rating[] {
  const placings = versionIds.map((id, seat) => ({ id, rank: places[seat] as number }));
  return versionIds.map((id) => {
    const seen = placings.filter((other) => other.id === id || rivalry(id, other.id));
    return (seen.some((other) => other.id !== id) ? rateGame(ratings, seen) : ratings).get(id) ?? newRating();
  });
}
