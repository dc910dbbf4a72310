// The whole field plays together: all at one table, or at tables that are drawn evenly from it. What a bot scores depends
// on who else is there, so a change of the field calls for a new round, and only the latest complete round counts.
// A round follows from the bots' names and the seed, and never from when they came.
import {
  type Contender,
  chooseField,
  countFaults,
  countGame,
  emptyTally,
  type FatalFault,
  fitRatings,
  hasGames,
  type RatedGame,
  resultsOf,
  summarise,
  type Tally,
} from "@hilltop/ranking";
import { countedOf } from "./counted.ts";
import {
  type Contest,
  type Figures,
  type Format,
  MOST_SEATS,
  NOT_BEGUN,
  type Progress,
  type Round,
} from "./format.ts";
import { byName, drawTables } from "./tables.ts";

/** A round waits until nothing has changed for this long, so that changes that come close together share it. */
const QUIET_MS = 2000;
/** It waits no longer than this in all, or a busy entrant could put it off for ever. */
const MOST_GATHER_MS = 60_000;
/** A bot's matches where tables are drawn, unless the arena sets `gamesPerBot`. */
const TABLES_PER_BOT = 12;

/** A field plays again without the bots that spoilt its games, but no more rounds than this in all. */
const MOST_ROUNDS_OF_A_FIELD = 4;

const NOTHING = { fixtures: [], matchesToCome: 0 };

export const melee: Format = {
  id: "melee",
  traits: { hasOpponents: true, hasGrid: false, hasShare: true, isCrowded: true },
  rankings: ["mean", "wins", "beaten", "rating"],
  sharesSeeds: false,
  usual: {
    gamesPerMatch: 10,
    faultsAreFatal: false,
    seats: (roles, entrants) => (roles.length > 1 ? roles : Array(entrants).fill(roles[0])),
  },
  objection: (seats) => (seats.length >= 2 ? null : "A melee has at least two seats."),

  async next(contest) {
    const whole = survey(contest);
    if (whole.shortage) return NOTHING;
    const rounds = await contest.rounds();
    const latest = rounds.at(-1);
    const isCurrent = !!latest && latest.state !== "broken" && isOf(latest, whole.field);
    const seating = isCurrent ? await withoutSpoilers(contest, rounds) : whole;
    if (!seating) return NOTHING;

    const { field, entrants, seats } = seating;
    const { gamesPerBot, gamesPerMatch } = contest.settings;
    const usual = seats.length === field.length ? 1 : TABLES_PER_BOT;
    const share = gamesPerBot ? Math.ceil(gamesPerBot / gamesPerMatch) : usual;
    const later = { fixtures: [], matchesToCome: Math.ceil((share * field.length) / seats.length) };
    // A round is played to its end whoever comes or goes, so that no entrant can keep the board from moving.
    if (latest?.state === "playing") return later;
    const gatherMs = await timeToGather(contest);
    if (gatherMs > 0) return { ...later, gatherMs };

    const fixtures = drawTables(field, seats, share, contest.random("tables")).map((table) => ({
      versionIds: table.map(({ id }) => id),
      forId: (table[0] as Contender).id,
      entrants,
    }));
    return { fixtures, round: whole.field.map(({ id }) => id), matchesToCome: 0 };
  },

  async isComplete(contest, needed) {
    const { field, shortage } = survey(contest);
    const played = new Set((await contest.rounds()).findLast(isComplete)?.versionIds);
    const bots = new Set(contest.contenders.flatMap(({ id, botId }) => (played.has(id) ? botId : [])));
    const neededBots = new Set(contest.contenders.flatMap(({ id, botId }) => (needed.has(id) ? botId : [])));
    return !!shortage || field.every(({ botId }) => bots.has(botId) || !neededBots.has(botId));
  },

  async standings(contest) {
    const { shortage } = survey(contest);
    const rounds = shortage ? [] : await contest.rounds();
    const [complete, latest] = [rounds.findLast(isComplete), rounds.at(-1)];
    // A bot that has been left out of the later rounds of a field keeps its figures from the one that it spoilt.
    const fresh = new Map<number, { own: Figures; round: Round }>();
    for (const round of complete ? roundsOfField(rounds, complete) : []) {
      for (const [id, own] of await figuresOf(contest, round, round === latest))
        fresh.set(id, { own, round });
    }
    const { members, ...field } = chooseField({
      ...contest,
      faults: contest.faults.map(standingAlone),
      played: new Map(fresh.keys().map((id) => [id, id])),
      building: [],
      unfinished: [],
    });
    // The board is that of one field alone. Whoever had no version in it has no place, however well an earlier one did.
    const ranked = [...fresh].filter(([id]) => members.has(id));
    const figures = new Map(ranked.map(([id, { own }]) => [id, own]));
    const byRound = await Array.fromAsync(
      Map.groupBy(ranked, ([, { round }]) => round),
      async ([{ number }, own]) =>
        countedOf(
          own.map(([id]) => id),
          await contest.results(number),
          () => true,
        ),
    );

    const soFar = latest && latest !== complete ? await figuresOf(contest, latest, false) : undefined;
    const progress = new Map<number, Progress>();
    for (const { id } of contest.contenders.filter(({ id }) => !figures.has(id))) {
      const own = soFar?.get(id);
      const matchesDone = Math.ceil((own?.games ?? 0) / contest.settings.gamesPerMatch);
      const waitingFor = shortage ?? "Waiting for the next round, which the whole field plays together.";
      progress.set(id, { ...NOT_BEGUN, ...own, matchesDone, waitingFor });
    }
    return { ...field, members, figures, counted: byRound.flat(), progress, waitingFor: shortage };
  },
};

const isComplete = ({ state }: Round): boolean => state === "complete";

const isOf = ({ versionIds }: Round, field: readonly { id: number }[]): boolean =>
  new Set(versionIds).symmetricDifference(new Set(field.map(({ id }) => id))).size === 0;

/** This round and the unbroken run of complete ones before it that were of the same field. */
function roundsOfField(rounds: readonly Round[], last: Round): Round[] {
  const field = last.versionIds.map((id) => ({ id }));
  const upToLast = rounds.slice(0, rounds.indexOf(last) + 1);
  const isApart = (round: Round, index: number): boolean =>
    !isComplete(round) || !isOf(round, field) || last.number - round.number !== upToLast.length - 1 - index;
  return upToLast.slice(upToLast.findLastIndex(isApart) + 1);
}

/**
 * Where a table can't shrink, a fault that the referee gives up over leaves the others without a score. This is the table
 * for those of the latest round that caused no such game, or null if there is no call for another round, or too few are left.
 */
async function withoutSpoilers(contest: Contest, rounds: readonly Round[]) {
  const latest = rounds.at(-1) as Round;
  if (!isComplete(latest) || roundsOfField(rounds, latest).length === MOST_ROUNDS_OF_A_FIELD) return null;
  const results = await contest.results(latest.number);
  const spoilers = new Set(
    results.flatMap(({ seats, unscored }) =>
      (seats ?? []).flatMap(({ versionId, faultyGames }) =>
        faultyGames.some((game) => unscored.includes(game)) ? versionId : [],
      ),
    ),
  );
  const sound = new Set(results.flatMap(({ versionIds }) => versionIds)).difference(spoilers);
  const seating = survey({ ...contest, contenders: contest.contenders.filter(({ id }) => sound.has(id)) });
  return spoilers.size > 0 && !seating.shortage ? seating : null;
}

/** A fatal fault in a crowd isn't forgiven just because one of the crowd has left. */
const standingAlone = <Fault extends FatalFault>(fault: Fault): Fault => ({
  ...fault,
  versionIds: [fault.versionId],
});

/** The newest version of each bot that may play, and the table for them. `shortage` says why they can't fill it. */
function survey(contest: Contest) {
  const disqualified = new Set(contest.faults.map(({ versionId }) => versionId));
  const eligible = contest.contenders.filter(({ id }) => !disqualified.has(id));
  const field = [...new Map(eligible.map((version) => [version.botId, version])).values()].sort(byName);
  const entrants = Math.min(MOST_SEATS, Math.max(contest.minBots, field.length));
  const seats = contest.seats(entrants);

  const lacks = contest.roles.flatMap(({ id }) => {
    const [needed, present] = [seats, field.map(({ role }) => role)].map(
      (roles) => roles.filter((role) => role === id).length,
    ) as [number, number];
    return present < needed ? `${needed} in the role ${id}, and has ${present}` : [];
  });
  const needed = Math.max(contest.minBots, seats.length);
  const lack = field.length < needed ? `${needed}, and has ${field.length}` : lacks[0];
  return { field, entrants, seats, shortage: lack && `Waiting for more bots: this melee needs ${lack}.` };
}

async function timeToGather({ isRerun, building, quietMs, gatheredMs }: Contest): Promise<number> {
  if (isRerun) return 0;
  const leftMs = building.length > 0 ? QUIET_MS : QUIET_MS - (await quietMs());
  return Math.min(leftMs, MOST_GATHER_MS - gatheredMs);
}

/** What the finished matches of a round give each version in them. `isLast` is set if no round is to follow. */
async function figuresOf(contest: Contest, round: Round, isLast: boolean): Promise<Map<number, Figures>> {
  const { ranking, gamesPerMatch } = contest.settings;
  const tallies = new Map(round.versionIds.map((id) => [id, emptyTally()]));
  const unscoredTallies = new Map(round.versionIds.map((id) => [id, emptyTally()]));
  const rated: RatedGame[] = [];
  const results = await contest.results(round.number);
  const seated = new Set(results.flatMap(({ versionIds }) => versionIds));
  for (const [number, { versionIds, seats, unscored }] of results.entries()) {
    if (!seats) continue;
    // At a drawn table, the opponents are luck too, and all games of the match share it.
    const sampleOf = (game: number): number =>
      versionIds.length === seated.size ? number * gamesPerMatch + game : number;
    for (const seat of seats) {
      const [tally, apart] = [tallies, unscoredTallies].map((each) => each.get(seat.versionId)) as [
        Tally,
        Tally,
      ];
      countFaults(tally, seat);
      countFaults(apart, seat);
      for (const [game, result] of resultsOf(seat, seats).entries()) {
        // Another's fault must not cost it, so a game that this left without a score counts only if no other is to come.
        const isVoid = unscored.includes(game + 1) && !seat.faultyGames.includes(game + 1);
        countGame(isVoid ? apart : tally, sampleOf(game), result);
      }
    }
    for (const game of ranking === "rating" ? (seats[0]?.ranks.keys() ?? []) : []) {
      if (unscored.includes(game + 1)) continue;
      rated.push({
        versionIds,
        ranks: seats.map(({ ranks }) => ranks[game] as number),
        sample: sampleOf(game),
        isCertain: false,
      });
    }
  }
  const ratings = fitRatings(rated);
  return new Map(
    round.versionIds.flatMap((id) => {
      const tally = [tallies, ...(isLast ? [unscoredTallies] : [])]
        .map((each) => each.get(id) as Tally)
        .find(hasGames);
      return tally ? [[id, { ...summarise(tally, ranking), ...ratings.get(id) }] as const] : [];
    }),
  );
}
