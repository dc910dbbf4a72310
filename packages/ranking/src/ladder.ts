// A ladder plays in rounds. Each is booked when the one before has ended, and ratings are worked out afresh
// in the matches' own order, so nothing depends on which worker was quicker.
import { makeRandom } from "@hilltop/games/random";
import { type Contender, chooseField, type FatalFault, type Field } from "./field.ts";
import { type Booking, bookRound, type Climber, countSeats } from "./matchmaking.ts";
import { interval95, newRating, type Rating, rateGame } from "./ratings.ts";

const MOST_GAMES_PER_BOT = 56;

export interface LadderMatch {
  versionIds: readonly number[];
  /** By seat and game. Null until the match is finished. */
  ranks: readonly (readonly number[])[] | null;
  blocked: boolean;
}

export interface Ladder<Fault extends FatalFault> {
  contenders: readonly Contender[];
  /** The versions that are ranked already. */
  incumbents: ReadonlySet<number>;
  /** In the order in which they were booked. */
  matches: readonly LadderMatch[];
  faults: readonly Fault[];
  seats: number;
  gamesPerMatch: number;
  gamesPerBot: number | null;
  seed: string;
}

export interface LadderStanding {
  score: number;
  ci95: [number, number];
  total: null;
  games: number;
  tiebreak: null;
}

export interface LadderStep<Fault> extends Field<Fault> {
  /** For the members that have played. */
  standings: Map<number, LadderStanding>;
  /** The next round. It is empty while one is being played, and once the ladder has settled. */
  round: Booking[];
  /** The versions whose share isn't played yet, although they have an opponent. */
  climbing: Set<number>;
  /** About how many matches will come after this round. */
  matchesToCome: number;
}

/** Enough games to sort a field of this size. */
export function shareOf(bots: number): number {
  return Math.min(MOST_GAMES_PER_BOT, Math.ceil(8 * Math.log2(Math.max(2, bots))));
}

export function stepLadder<Fault extends FatalFault>(ladder: Ladder<Fault>): LadderStep<Fault> {
  const { contenders, matches, seats, gamesPerMatch } = ladder;
  const fieldWith = (done: Iterable<number>): Field<Fault> =>
    chooseField({
      ...ladder,
      played: new Map(Array.from(done, (id) => [id, id])),
      building: [],
      unfinished: [],
    });
  const remaining = ({ disqualified, replaced }: Field<Fault>): Contender[] =>
    contenders.filter(({ id }) => !disqualified.has(id) && !replaced.has(id));

  const eligible = remaining(fieldWith([]));
  const bots = new Set(eligible.map(({ botId }) => botId)).size;
  const share = ladder.gamesPerBot ?? shareOf(bots);
  const isBetweenRounds = matches.every(({ ranks, blocked }) => ranks || blocked);
  const finished = matches.filter(({ ranks }) => ranks);
  const fieldAmong = (versions: readonly Contender[]): Field<Fault> => {
    const done = climbersOf(versions, finished, gamesPerMatch).filter(({ games }) => games >= share);
    const field = fieldWith(isBetweenRounds ? done.map(({ id }) => id) : []);
    // Replacing a version forgives the faults against it, and whoever returns may have had their share.
    const returning = remaining(field).filter((version) => !versions.includes(version));
    return returning.length > 0 ? fieldAmong([...versions, ...returning]) : field;
  };
  const field = fieldAmong(eligible);

  const played = climbersOf(remaining(field), finished, gamesPerMatch);
  const ratings = ratingsOf(new Set(played.map(({ id }) => id)), finished);
  const standings = new Map<number, LadderStanding>();
  for (const { id, games } of played) {
    const rating = ratings.get(id);
    if (!rating || !field.members.has(id)) continue;
    standings.set(id, { score: rating.mu, ci95: interval95(rating), total: null, games, tiebreak: null });
  }

  const stuck = stuckVersions(matches, share);
  const climbers = climbersOf(played, matches, gamesPerMatch, ratings).filter(({ id }) => !stuck.has(id));
  const random = makeRandom(`${ladder.seed} after ${matches.length}`);
  const round = isBetweenRounds ? bookRound(climbers, { seats, gamesPerMatch, share }, random) : [];
  const owed =
    bots < 2 || climbers.length < 2
      ? []
      : climbers.map(({ games }) => Math.max(0, Math.ceil((share - games) / gamesPerMatch)));
  const seatsOwed = owed.reduce((sum, each) => sum + each, 0);
  return {
    ...field,
    standings,
    round,
    climbing: new Set(played.filter(({ games }) => bots > 1 && games < share).map(({ id }) => id)),
    matchesToCome: Math.max(...owed, Math.ceil(seatsOwed / seats)),
  };
}

/** A match counts for as long as two of its versions are still there. */
function climbersOf(
  versions: readonly Contender[],
  matches: readonly LadderMatch[],
  gamesPerMatch: number,
  ratings?: ReadonlyMap<number, Rating>,
): Climber[] {
  const climbers = new Map<number, Climber>();
  for (const { id, botId } of versions) {
    const rating = ratings?.get(id) ?? newRating();
    climbers.set(id, { id, botId, rating, games: 0, seatings: [], meetings: new Map() });
  }
  for (const { versionIds, ranks, blocked } of matches) {
    const table = versionIds.map((id) => climbers.get(id));
    // A blocked match is our fault, and is made up for against others.
    const games = ranks?.[0]?.length ?? (blocked ? 0 : gamesPerMatch);
    if (isContest(versionIds, climbers)) countSeats(table, games);
  }
  return [...climbers.values()];
}

/** The versions whose matches keep being blocked. They get no more until some of those are played. */
function stuckVersions(matches: readonly LadderMatch[], share: number): Set<number> {
  const suspects = new Set(matches.flatMap(({ blocked, versionIds }) => (blocked ? versionIds : [])));
  return new Set(
    [...suspects].filter((id) => {
      const own = matches.filter(({ versionIds }) => versionIds.includes(id));
      const blocked = own.filter((match) => match.blocked);
      const tables = new Set(blocked.map(({ versionIds }) => String(versionIds.toSorted())));
      return blocked.length >= share || (tables.size > 1 && 2 * blocked.length > own.length);
    }),
  );
}

function ratingsOf(ids: ReadonlySet<number>, matches: readonly LadderMatch[]): Map<number, Rating> {
  const ratings = new Map<number, Rating>();
  for (const { versionIds, ranks } of matches.filter((match) => isContest(match.versionIds, ids))) {
    for (const game of ranks?.[0]?.keys() ?? []) {
      const placings = versionIds.map((id, seat) => ({ id, rank: ranks?.[seat]?.[game] as number }));
      rateGame(
        ratings,
        placings.filter(({ id }) => ids.has(id)),
      );
    }
  }
  return ratings;
}

function isContest(versionIds: readonly number[], present: { has(id: number): boolean }): boolean {
  const first = versionIds.find((id) => present.has(id));
  return versionIds.some((id) => id !== first && present.has(id));
}
