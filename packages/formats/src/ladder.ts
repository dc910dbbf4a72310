// Each version plays a share of games against close opponents, and its score is a rating. Ratings are worked out afresh
// in the order of booking, so they don't depend on which worker was quicker. A live ladder gives a version more matches
// as its own end. A rerun goes in rounds, so that its opponents don't depend on timing either.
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
  resultsOf,
} from "@hilltop/ranking";
import type { BookedMatch, Contest, Figures, Format, Progress } from "./format.ts";

const MOST_GAMES_PER_BOT = 56;
const MOST_SEATS = 10;

export const ladder: Format = {
  id: "ladder",
  traits: { hasOpponents: true, hasGrid: false, hasShare: true, isCrowded: false, keepsDeparted: true },
  // Strong bots meet strong ones here, so only a figure that weighs the opponents is fair.
  rankings: ["rating"],
  sharesSeeds: false,
  usual: { gamesPerMatch: 1, faultsAreFatal: false, seats: (roles) => [...roles, ...roles] },
  objection: (seats) =>
    new Set(seats).size === 1 && seats.length >= 2 && seats.length <= MOST_SEATS
      ? null
      : `A ladder has one role, and from 2 to ${MOST_SEATS} seats.`,

  async next(contest) {
    const { matches, share, withBookings, hasRivals } = await survey(contest);
    const [seats, { gamesPerMatch }] = [contest.seats().length, contest.settings];
    const stuck = stuckVersions(matches, share);
    const climbers = withBookings().filter(({ id }) => !stuck.has(id));
    const random = contest.random(`after ${matches.length}`);
    const fixtures =
      hasRivals && (!contest.isRerun || isBetweenRounds(contest))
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
    const { field, versions, ratings, share, hasRivals } = await survey(contest);
    const [figures, progress] = [new Map<number, Figures>(), new Map<number, Progress>()];
    const { gamesPerMatch } = contest.settings;
    for (const { id, games, faults, sums } of versions) {
      const rating = ratings.get(id);
      const common = { tiebreak: null, faults, forfeits: 0 };
      if (rating && field.members.has(id)) {
        figures.set(id, {
          score: rating.mu,
          ci95: interval95(rating),
          mean: sums.score / sums.games,
          wins: sums.wins / sums.games,
          total: null,
          games,
          ...common,
          measured: true,
        });
      } else {
        const [matchesDone, matchesOwed] = [
          Math.ceil(games / gamesPerMatch),
          Math.ceil(share / gamesPerMatch),
        ];
        progress.set(id, { score: rating?.mu ?? null, matchesDone, matchesOwed, ...common });
      }
    }
    const waitingFor = hasRivals ? undefined : `Waiting for more bots: a game needs ${contest.minBots}.`;
    return { ...field, figures, progress, waitingFor };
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
  const departed = new Map((await contest.departed()).map(({ id, ownerId }) => [id, ownerId]));
  // Games in which bots had several seats each, for want of others, stop counting once there are enough.
  const usable = matches.filter(
    ({ versionIds }) => bots < contest.seats().length || new Set(versionIds).size === versionIds.length,
  );
  const finished = usable.filter(({ ranks }) => ranks);
  const climbers = (versions: readonly Contender[], some: readonly BookedMatch[]) =>
    climbersOf(versions, some, rivalsAmong(versions, departed), gamesPerMatch);
  const fieldAmong = (versions: readonly Contender[]): Field<Fault> => {
    const field = fieldWith(climbers(versions, finished).filter(({ games }) => games >= share));
    // Replacing a version forgives the faults against it, and whoever returns may have had their share.
    const returning = remaining(field).filter((version) => !versions.includes(version));
    return returning.length > 0 ? fieldAmong([...versions, ...returning]) : field;
  };
  const field = fieldAmong(eligible);
  // The versions that this very step replaces have left too.
  for (const { id, ownerId } of contest.contenders) if (field.replaced.has(id)) departed.set(id, ownerId);
  const versions = climbers(remaining(field), finished);
  const ratings = ratingsOf(rivalsAmong(versions, departed), finished);
  const withBookings = () =>
    climbers(versions, usable).map((climber) => ({
      ...climber,
      rating: ratings.get(climber.id) ?? climber.rating,
    }));
  return { matches, share, field, versions, withBookings, ratings, hasRivals: bots >= contest.minBots };
}

/** The versions at a table against which this one's result counts. */
type RivalsOf = (id: number, versionIds: readonly number[]) => number[];

/**
 * Games against a version that has left still count, so that nobody loses their wins.
 * They don't if it had the same owner, who could otherwise feed a bot wins and then withdraw the loser.
 */
function rivalsAmong(present: readonly Contender[], departed: ReadonlyMap<number, string>): RivalsOf {
  const owners = new Map([...departed, ...present.map(({ id, ownerId }) => [id, ownerId] as const)]);
  const counts = (id: number, other: number): boolean =>
    other !== id &&
    owners.has(id) &&
    owners.has(other) &&
    !(departed.has(other) && owners.get(other) === owners.get(id));
  return (id, versionIds) => versionIds.filter((other) => counts(id, other));
}

/** Each version, with its counts over those of these matches in which it has a rival. */
function climbersOf(
  versions: readonly Contender[],
  matches: readonly BookedMatch[],
  rivalsOf: RivalsOf,
  gamesPerMatch: number,
) {
  const climbers = new Map<
    number,
    Climber & { faults: number; sums: Record<"score" | "wins" | "games", number> }
  >();
  for (const version of versions) {
    const counts = { games: 0, open: 0, faults: 0, seatings: [], meetings: new Map() };
    climbers.set(version.id, {
      ...version,
      ...counts,
      sums: { score: 0, wins: 0, games: 0 },
      rating: newRating(),
    });
  }
  for (const { versionIds, ranks, means, faults, blocked } of matches) {
    const table = versionIds.map((id) =>
      rivalsOf(id, versionIds).length > 0 ? climbers.get(id) : undefined,
    );
    // A blocked match is our fault, and is made up for against others.
    countSeats(table, ranks?.[0]?.length ?? (blocked ? 0 : gamesPerMatch));
    const seats = (ranks ?? []).map((own, seat) => ({
      ranks: own,
      scores: own.map(() => means?.[seat] ?? 0),
      tiebreaks: null,
    }));
    for (const [index, seat] of seats.entries()) {
      const sums = table[index]?.sums;
      if (!sums) continue;
      for (const { score, win } of resultsOf(seat, seats)) {
        sums.score += score;
        sums.wins += win;
        sums.games++;
      }
    }
    for (const climber of new Set(table).values().filter((each) => each !== undefined)) {
      climber.open += Number(!ranks && !blocked);
      climber.faults += Math.max(
        ...table.map((other, seat) => (other === climber ? (faults?.[seat] ?? 0) : 0)),
      );
    }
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

function ratingsOf(rivalsOf: RivalsOf, matches: readonly BookedMatch[]): Map<number, Rating> {
  const ratings = new Map<number, Rating>();
  for (const { versionIds, ranks } of matches) {
    // Most often all see the same table, and one calculation serves them all.
    const viewOf = (id: number) =>
      versionIds.filter((other) => other === id || rivalsOf(id, versionIds).includes(other));
    const rated = [...new Set(versionIds)].filter((id) => rivalsOf(id, versionIds).length > 0);
    const views = Map.groupBy(rated, (id) => String(viewOf(id)));
    for (const game of ranks?.[0]?.keys() ?? []) {
      const placings = versionIds.map((id, seat) => ({ id, rank: ranks?.[seat]?.[game] as number }));
      const updates = [...views.values()].flatMap((ids) => {
        const seen = viewOf(ids[0] as number);
        const after = rateGame(
          ratings,
          placings.filter(({ id }) => seen.includes(id)),
        );
        return ids.map((id) => [id, after.get(id) as Rating] as const);
      });
      for (const [id, rating] of updates) ratings.set(id, rating);
    }
  }
  return ratings;
}
