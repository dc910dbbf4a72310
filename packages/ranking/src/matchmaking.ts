import type { Contender } from "./field.ts";
import type { Rating } from "./ratings.ts";

/** More would keep more workers busy, and fewer would choose opponents from fresher ratings. */
const MATCHES_AT_ONCE = 4;
/** In a larger field than this, a version's rivals are sought among this many that are nearest to it in rating. */
const NEIGHBOURS = 64;
/** Keeps each step short in a large field. The results of these bring the next step. */
const MOST_BOOKINGS = 2000;

/** A version with a rating. Its counts include the matches that it has yet to play. */
export interface Climber extends Contender {
  rating: Rating;
  games: number;
  /** How many of its matches are waiting or being played. */
  open: number;
  /** How many matches it has had in each seat. */
  seatings: number[];
  /** The versions at each of its matches. */
  tables: (readonly number[])[];
}

export interface Booking {
  /** The version whose share of games called for this match. */
  forId: number;
  versionIds: number[];
}

export interface Terms {
  seats: number;
  gamesPerMatch: number;
  /** How many games each version is owed. */
  share: number;
}

/** Adds one seat of a match to its climber's counts. Returns whether it is that climber's first seat there. */
export function countSeat(
  climber: Climber,
  versionIds: readonly number[],
  seat: number,
  games: number,
): boolean {
  climber.seatings[seat] = (climber.seatings[seat] ?? 0) + 1;
  if (versionIds.indexOf(climber.id) !== seat) return false;
  climber.games += games;
  climber.tables.push(versionIds);
  return true;
}

/**
 * More matches for the versions that are owed games and have few open, the least certain version's first. They are added
 * to the climbers' games and tables.
 */
export function bookRound(climbers: readonly Climber[], terms: Terms, random: { next(): number }): Booking[] {
  const bookings: Booking[] = [];
  const byDoubt = climbers.toSorted((a, b) => b.rating.sigma - a.rating.sigma || a.id - b.id);
  const candidatesFor = neighbourhoods(climbers, terms, random);
  for (let pass = 0; pass < MATCHES_AT_ONCE; pass++) {
    const booked = new Set<Climber>();
    for (const climber of byDoubt) {
      if (climber.games >= terms.share || booked.has(climber) || climber.open + pass >= MATCHES_AT_ONCE)
        continue;
      if (bookings.length === MOST_BOOKINGS) return bookings;
      const meetings = meetingsOf(climber);
      const cost = (rival: Climber): number =>
        mismatch(climber, rival, terms) +
        (meetings.get(rival.id) ?? 0) / 2 +
        (booked.has(rival) ? 2 : 0) +
        random.next();
      const party = gather(climber, candidatesFor(climber), terms.seats, cost);
      if (party.length < 2) continue;
      const table = rotate(party, terms.seats);
      const versionIds = table.map(({ id }) => id);
      for (const [seat, member] of table.entries()) countSeat(member, versionIds, seat, terms.gamesPerMatch);
      for (const member of party) booked.add(member);
      bookings.push({ forId: climber.id, versionIds });
    }
  }
  return bookings;
}

/**
 * Matches between neighbours on the ladder. A pair is the likelier to be drawn the more their ratings overlap, and the less
 * certain those are, so that two equal bots don't take all the games for ever.
 */
export function bookDoubtful(
  climbers: readonly Climber[],
  seats: number,
  count: number,
  random: { next(): number; shuffle<Item>(items: readonly Item[]): Item[] },
): Booking[] {
  const order = climbers.toSorted((a, b) => b.rating.mu - a.rating.mu || a.id - b.id);
  let total = 0;
  const upTo = order.slice(1).map(({ rating: below }, place) => {
    const above = (order[place] as Climber).rating;
    const variance = above.sigma ** 2 + below.sigma ** 2;
    total += variance * Math.exp(-((above.mu - below.mu) ** 2) / variance / 2);
    return total;
  });
  return Array.from({ length: order.length > 1 ? count : 0 }, () => {
    const lot = total * random.next();
    const place = upTo.findIndex((sum) => sum >= lot);
    const first = Math.max(0, Math.min(place + 1 - Math.floor(seats / 2), order.length - seats));
    const table = rotate(random.shuffle(order.slice(first, first + seats)), seats);
    return { forId: (table[0] as Climber).id, versionIds: table.map(({ id }) => id) };
  });
}

/** Gives a climber's possible rivals: the nearest of all, and the nearest of those that are owed games. */
function neighbourhoods(climbers: readonly Climber[], { share }: Terms, random: { next(): number }) {
  if (climbers.length <= NEIGHBOURS) return () => climbers;
  // Newcomers all have one rating, and would otherwise meet only those who came at the same time.
  const all = climbers
    .map((climber) => ({ climber, lot: random.next() }))
    .sort((a, b) => a.climber.rating.mu - b.climber.rating.mu || a.lot - b.lot)
    .map(({ climber }) => climber);
  const lists = [all, all.filter(({ games }) => games < share)].map((list) => ({
    list,
    places: new Map(list.map((climber, place) => [climber, place])),
  }));
  return (climber: Climber): Climber[] =>
    lists.flatMap(({ list, places }) => {
      const start = Math.max(
        0,
        Math.min((places.get(climber) ?? 0) - NEIGHBOURS / 4, list.length - NEIGHBOURS / 2),
      );
      return list.slice(start, start + NEIGHBOURS / 2);
    });
}

/** How many matches it has had with each version. */
function meetingsOf({ tables }: Climber): Map<number, number> {
  const meetings = new Map<number, number>();
  for (const table of tables) for (const id of new Set(table)) meetings.set(id, (meetings.get(id) ?? 0) + 1);
  return meetings;
}

/** Low for a close and uncertain rival that is free, and that is still owed games itself. */
function mismatch(climber: Climber, rival: Climber, { share, gamesPerMatch }: Terms): number {
  const gap = Math.abs(climber.rating.mu - rival.rating.mu);
  const closeness = gap / Math.hypot(climber.rating.sigma, rival.rating.sigma);
  const surplus = rival.games < share ? 0 : 1 + (rival.games - share) / gamesPerMatch / 4;
  return closeness + surplus + rival.open / MATCHES_AT_ONCE;
}

/** The climber and its cheapest rivals, one for each bot. */
function gather(
  climber: Climber,
  climbers: readonly Climber[],
  seats: number,
  cost: (rival: Climber) => number,
): Climber[] {
  const party = [climber];
  const costs = climbers.map(cost);
  while (party.length < seats) {
    let cheapest = -1;
    for (const [index, { botId }] of climbers.entries()) {
      const isCheaper = cheapest < 0 || (costs[index] as number) < (costs[cheapest] as number);
      if (isCheaper && party.every((member) => member.botId !== botId)) cheapest = index;
    }
    if (cheapest < 0) break;
    party.push(climbers[cheapest] as Climber);
  }
  return party;
}

/** Gives the party the seats that it has had least. A party that is too small goes round the table again. */
function rotate(party: readonly Climber[], seats: number): Climber[] {
  const tables = Array.from({ length: seats }, (_, shift) =>
    Array.from({ length: seats }, (_, seat) => party[(seat + shift) % party.length] as Climber),
  );
  const wear = (table: Climber[]): number =>
    table.reduce((sum, { seatings }, seat) => sum + (seatings[seat] ?? 0), 0);
  return tables.reduce((best, table) => (wear(table) < wear(best) ? table : best));
}
