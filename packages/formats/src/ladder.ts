// Each version plays a share of games against close opponents, and its score is a rating. Ratings are worked out afresh
// in the order of booking, so they don't depend on which worker was quicker. A live ladder gives a version more matches
// as its own end. A rerun goes in rounds, so that its opponents don't depend on timing either.
import {
  bookDoubtful,
  bookRound,
  type Contender,
  chooseField,
  type FatalFault,
  type Field,
  interval95,
  type UnfinishedMatch,
} from "@hilltop/ranking";
import { countedOf } from "./counted.ts";
import type { BookedMatch, Contest, Figures, Format, Progress } from "./format.ts";
import { addMatches, climbersOf, rate, rivalryAmong } from "./ladder-history.ts";

const MOST_GAMES_PER_BOT = 56;
const MOST_SEATS = 10;

export const ladder: Format = {
  id: "ladder",
  traits: { hasOpponents: true, hasGrid: false, hasShare: true, isCrowded: false },
  // Strong bots meet strong ones here, so only a figure that weighs the opponents is fair.
  rankings: ["rating"],
  sharesSeeds: false,
  ranksBeforeBooking: true,
  usual: { gamesPerMatch: 1, faultsAreFatal: false, seats: (roles) => [...roles, ...roles] },
  objection: (seats) =>
    new Set(seats).size === 1 && seats.length >= 2 && seats.length <= MOST_SEATS
      ? null
      : `A ladder has one role, and from 2 to ${MOST_SEATS} seats.`,

  async next(contest) {
    const { matches, share, withBookings, hasRivals } = await survey(contest);
    const [seats, { gamesPerMatch }] = [contest.seats().length, contest.settings];
    const stuck = stuckVersions(contest, matches, share);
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
    return {
      fixtures,
      matchesToCome: owed.reduce((most, each) => Math.max(most, each), Math.ceil(seatsOwed / seats)),
    };
  },

  async idle(contest, count) {
    const { matches, field, versions, hasRivals } = await survey(contest);
    const members = versions.filter(({ id }) => field.members.has(id));
    const random = contest.random(`idle after ${matches.at(-1)?.serial}`);
    return hasRivals ? bookDoubtful(members, contest.seats().length, count, random) : [];
  },

  async isComplete(contest, needed) {
    if (!isBetweenRounds(contest)) return false;
    const { versions, share, hasRivals } = await survey(contest);
    return !hasRivals || versions.every(({ id, games }) => games >= share || !needed.has(id));
  },

  async standings(contest) {
    const { matches, field, versions, share, hasRivals, countsFor } = await survey(contest);
    const [figures, progress] = [new Map<number, Figures>(), new Map<number, Progress>()];
    const { gamesPerMatch } = contest.settings;
    for (const { id, games, faults, sums, rating } of versions) {
      const common = { tiebreak: null, faults, forfeits: 0 };
      if (games > 0 && field.members.has(id)) {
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
        progress.set(id, { score: games > 0 ? rating.mu : null, matchesDone, matchesOwed, ...common });
      }
    }
    const waitingFor = hasRivals ? undefined : `Waiting for more bots: a game needs ${contest.minBots}.`;
    const counted = countedOf(figures.keys(), matches, (match) =>
      match.versionIds.some((id) => figures.has(id) && countsFor(id, match)),
    );
    return { ...field, figures, counted, progress, waitingFor };
  },
};

/** Enough games to sort a field of this size. */
export function shareOf(bots: number): number {
  return Math.min(MOST_GAMES_PER_BOT, Math.ceil(8 * Math.log2(Math.max(2, bots))));
}

const isBetweenRounds = ({ unfinished }: Contest): boolean => unfinished.every(({ blocked }) => blocked);

const surveys = new WeakMap<Contest, unknown>();

/** A survey goes through all matches, so each reading of a contest gets only one. */
function survey<Fault extends FatalFault>(contest: Contest<Fault>): ReturnType<typeof makeSurvey<Fault>> {
  if (!surveys.has(contest)) surveys.set(contest, makeSurvey(contest));
  return surveys.get(contest) as ReturnType<typeof makeSurvey<Fault>>;
}

/** Who is still on the ladder, with their finished games and ratings. A version is a member once it has had its share. */
async function makeSurvey<Fault extends FatalFault>(contest: Contest<Fault>) {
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
  const hasFewBots = bots < contest.seats().length;
  // Games in which bots had several seats each, for want of others, stop counting once there are enough.
  const isUsable = ({ versionIds }: UnfinishedMatch): boolean =>
    hasFewBots || versionIds.every((id, seat) => versionIds.indexOf(id) === seat);
  const finished = matches.filter((match) => match.ranks && isUsable(match));
  const climb = (versions: readonly Contender[]) => {
    const [climbers, rivalry] = [climbersOf(versions), rivalryAmong(versions, departed)];
    addMatches(climbers, finished, rivalry, gamesPerMatch);
    return { climbers, rivalry };
  };
  const fieldAmong = (versions: readonly Contender[]): ReturnType<typeof climb> & { field: Field<Fault> } => {
    const climbed = climb(versions);
    const field = fieldWith([...climbed.climbers.values()].filter(({ games }) => games >= share));
    // Replacing a version forgives the faults against it, and whoever returns may have had their share.
    const returning = remaining(field).filter(({ id }) => !climbed.climbers.has(id));
    return returning.length > 0 ? fieldAmong([...versions, ...returning]) : { field, ...climbed };
  };
  const { field, ...first } = fieldAmong(eligible);
  // The versions that this very step replaces have left too.
  for (const { id, ownerId } of contest.contenders) if (field.replaced.has(id)) departed.set(id, ownerId);
  const { climbers, rivalry } = field.replaced.size > 0 ? climb(remaining(field)) : first;
  rate(climbers, finished, rivalry);
  const versions = [...climbers.values()];
  /** Copies of `versions` whose counts include the matches that are yet to be played. */
  const withBookings = () => {
    const copies = new Map(
      versions.map((own) => [own.id, { ...own, seatings: [...own.seatings], tables: [...own.tables] }]),
    );
    addMatches(
      copies,
      contest.unfinished
        .filter(isUsable)
        .map((match) => ({ ...match, serial: 0, ranks: null, means: null, faults: null })),
      rivalry,
      gamesPerMatch,
    );
    return [...copies.values()];
  };
  const countsFor = (id: number, match: BookedMatch): boolean =>
    !!match.ranks && isUsable(match) && match.versionIds.some((other) => rivalry(id, other));
  return { matches, share, field, versions, withBookings, countsFor, hasRivals: bots >= contest.minBots };
}

/** The versions whose matches keep being blocked. They get no more until some of those are played. */
function stuckVersions({ unfinished }: Contest, matches: readonly BookedMatch[], share: number): Set<number> {
  const suspects = new Map<number, BookedMatch[]>();
  for (const { blocked, versionIds } of unfinished)
    if (blocked) for (const id of versionIds) suspects.set(id, []);
  for (const match of suspects.size > 0 ? matches : [])
    for (const id of new Set(match.versionIds)) suspects.get(id)?.push(match);
  const stuck = [...suspects].filter(([, own]) => {
    const blocked = own.filter((match) => match.blocked);
    const tables = new Set(blocked.map(({ versionIds }) => String(versionIds.toSorted())));
    return blocked.length >= share || (tables.size > 1 && 2 * blocked.length > own.length);
  });
  return new Set(stuck.map(([id]) => id));
}
