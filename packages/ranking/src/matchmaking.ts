import type { Contender } from "./field.ts";
import type { Rating } from "./ratings.ts";

/** More would keep more workers busy, and fewer would choose opponents from fresher ratings. */
const MATCHES_AT_ONCE = 4;

/** A version with a rating. Its counts include the matches that it has yet to play. */
export interface Climber extends Contender {
  rating: Rating;
  games: number;
  /** How many of its matches are waiting or being played. */
  open: number;
  /** How many matches it has had in each seat. */
  seatings: number[];
  /** How many matches it has had with each other version. */
  meetings: Map<number, number>;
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

/** Adds a match to the counts of the climbers in it. A seat is empty if its version has left. */
export function countSeats(table: readonly (Climber | undefined)[], games: number): void {
  const present = new Set(table.filter((climber) => climber !== undefined));
  for (const climber of present) {
    climber.games += games;
    for (const { id } of present) climber.meetings.set(id, (climber.meetings.get(id) ?? 0) + 1);
  }
  for (const [seat, climber] of table.entries()) {
    if (climber) climber.seatings[seat] = (climber.seatings[seat] ?? 0) + 1;
  }
}

/**
 * More matches for the versions that are owed games and have few open, the least certain version's first. They are added
 * to the climbers' games and meetings.
 */
export function bookRound(climbers: readonly Climber[], terms: Terms, random: { next(): number }): Booking[] {
  const bookings: Booking[] = [];
  const byDoubt = climbers.toSorted((a, b) => b.rating.sigma - a.rating.sigma || a.id - b.id);
  for (let pass = 0; pass < MATCHES_AT_ONCE; pass++) {
    const booked = new Set<Climber>();
    for (const climber of byDoubt) {
      if (climber.games >= terms.share || booked.has(climber) || climber.open + pass >= MATCHES_AT_ONCE)
        continue;
      const cost = (rival: Climber): number =>
        mismatch(climber, rival, terms) + (booked.has(rival) ? 2 : 0) + random.next();
      const party = gather(climber, climbers, terms.seats, cost);
      if (party.length < 2) continue;
      const table = rotate(party, terms.seats);
      countSeats(table, terms.gamesPerMatch);
      for (const member of party) booked.add(member);
      bookings.push({ forId: climber.id, versionIds: table.map(({ id }) => id) });
    }
  }
  return bookings;
}

/** Low for a close and uncertain rival that is free, new to this climber, and that is still owed games itself. */
function mismatch(climber: Climber, rival: Climber, { share, gamesPerMatch }: Terms): number {
  const gap = Math.abs(climber.rating.mu - rival.rating.mu);
  const closeness = gap / Math.hypot(climber.rating.sigma, rival.rating.sigma);
  const surplus = rival.games < share ? 0 : 1 + (rival.games - share) / gamesPerMatch / 4;
  return closeness + (climber.meetings.get(rival.id) ?? 0) / 2 + surplus + rival.open / MATCHES_AT_ONCE;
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
