// Each version plays a share of games against close opponents, and its score is a rating. Matches are booked in
// rounds, and ratings are worked out afresh in the order of booking, so nothing depends on which worker was quicker.
import {
  bookRound,
  type Climber,
  type Contender,
  chooseField,
  countSeats,
  type FatalFault,
  type Field,
  interval95,
  newRating,
  type Rating,
  rateGame,
} from "@hilltop/ranking";
import type { BookedMatch, Contest, Figures, Format } from "./format.ts";

const MOST_GAMES_PER_BOT = 56;
const MOST_SEATS = 10;

export const ladder: Format = {
  id: "ladder",
  traits: { scoreName: "Rating", judgesBy: "place", hasOpponents: true, hasGrid: false, hasShare: true },
  sharesSeeds: false,
  usual: { gamesPerMatch: 1, faultsAreFatal: false, seats: (roles) => [...roles, ...roles] },
  objection: (seats) =>
    new Set(seats).size === 1 && seats.length >= 2 && seats.length <= MOST_SEATS
      ? null
      : `A ladder has one role, and from 2 to ${MOST_SEATS} seats.`,

  async next(contest) {
    const { matches, share, versions, ratings, hasRivals } = await survey(contest);
    const [seats, { gamesPerMatch }] = [contest.seats.length, contest.settings];
    const stuck = stuckVersions(matches, share);
    const climbers = climbersOf(versions, matches, gamesPerMatch, ratings).filter(({ id }) => !stuck.has(id));
    const random = contest.random(`after ${matches.length}`);
    const fixtures = isBetweenRounds(contest)
      ? bookRound(climbers, { seats, gamesPerMatch, share }, random)
      : [];
    const owed =
      hasRivals && climbers.length > 1
        ? climbers.map(({ games }) => Math.max(0, Math.ceil((share - games) / gamesPerMatch)))
        : [];
    const seatsOwed = owed.reduce((sum, each) => sum + each, 0);
    return { fixtures, matchesToCome: Math.max(...owed, Math.ceil(seatsOwed / seats)) };
  },

  async isComplete(contest, needed) {
    if (!isBetweenRounds(contest)) return false;
    const { versions, share, hasRivals } = await survey(contest);
    return !hasRivals || versions.every(({ id, games }) => games >= share || !needed.has(id));
  },

  async standings(contest) {
    const { field, versions, ratings } = await survey(contest);
    const figures = new Map<number, Figures>();
    for (const { id, games } of versions) {
      const rating = ratings.get(id);
      if (!rating || !field.members.has(id)) continue;
      figures.set(id, { score: rating.mu, ci95: interval95(rating), total: null, games, tiebreak: null });
    }
    return { ...field, figures };
  },
};

/** Enough games to sort a field of this size. */
export function shareOf(bots: number): number {
  return Math.min(MOST_GAMES_PER_BOT, Math.ceil(8 * Math.log2(Math.max(2, bots))));
}

const isBetweenRounds = ({ unfinished }: Contest): boolean => unfinished.every(({ blocked }) => blocked);

/** Who is still on the ladder, with their finished games and ratings. A version is a member once it has had its share. */
async function survey<Fault extends FatalFault>(contest: Contest<Fault>) {
  const { gamesPerMatch, gamesPerBot } = contest.settings;
  const matches = await contest.matches();
  const finished = matches.filter(({ ranks }) => ranks);
  const fieldWith = (done: readonly Contender[]): Field<Fault> =>
    chooseField({
      ...contest,
      played: new Map(done.map(({ id }) => [id, id])),
      building: [],
      unfinished: [],
    });
  const remaining = ({ disqualified, replaced }: Field<Fault>): Contender[] =>
    contest.contenders.filter(({ id }) => !disqualified.has(id) && !replaced.has(id));

  const eligible = remaining(fieldWith([]));
  const bots = new Set(eligible.map(({ botId }) => botId)).size;
  const share = gamesPerBot ?? shareOf(bots);
  const fieldAmong = (versions: readonly Contender[]): Field<Fault> => {
    const field = fieldWith(
      climbersOf(versions, finished, gamesPerMatch).filter(({ games }) => games >= share),
    );
    // Replacing a version forgives the faults against it, and whoever returns may have had their share.
    const returning = remaining(field).filter((version) => !versions.includes(version));
    return returning.length > 0 ? fieldAmong([...versions, ...returning]) : field;
  };
  const field = fieldAmong(eligible);
  const versions = climbersOf(remaining(field), finished, gamesPerMatch);
  const ratings = ratingsOf(new Set(versions.map(({ id }) => id)), finished);
  return { matches, share, field, versions, ratings, hasRivals: bots > 1 };
}

/** A match counts for as long as two of its versions are still there. */
function climbersOf(
  versions: readonly Contender[],
  matches: readonly BookedMatch[],
  gamesPerMatch: number,
  ratings?: ReadonlyMap<number, Rating>,
): Climber[] {
  const climbers = new Map<number, Climber>();
  for (const { id, botId, role } of versions) {
    const rating = ratings?.get(id) ?? newRating();
    climbers.set(id, { id, botId, role, rating, games: 0, seatings: [], meetings: new Map() });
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
function stuckVersions(matches: readonly BookedMatch[], share: number): Set<number> {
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

function ratingsOf(ids: ReadonlySet<number>, matches: readonly BookedMatch[]): Map<number, Rating> {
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
