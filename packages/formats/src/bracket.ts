// What the knockouts and Swiss share. The field is drawn once, after closing. Each step then replays the format's rounds from
// that draw and the stored results, until it reaches one that isn't over. So nothing depends on who played what, or when.
import { type Contender, countMatch, emptyTally, hasGames, summarise } from "@hilltop/ranking";
import { countedOf } from "./counted.ts";
import {
  type Bracket,
  type Contest,
  type Figures,
  type Fixture,
  type Format,
  NOT_BEGUN,
  type Progress,
  type Series,
  type SeriesRecord,
} from "./format.ts";
import { followSeries } from "./series.ts";
import { byName } from "./tables.ts";

/** A version, or an empty place in the draw. */
export type Slot = number | undefined;

/** Yields each round's pairs, and is given a series for each. */
export type Rounds<Result = void> = Generator<{ name: string; pairs: Slot[][] }, Result, Series[]>;

/** A version's series so far, each with the index of its round. */
export type Career = (Series & { round: number })[];

export interface System {
  id: string;
  allowsDraws: boolean;
  rounds(seeds: readonly number[]): Rounds;
  /** What places a version, the weightiest first, and any figures to show for that. Higher is better. */
  merit(
    id: number,
    careers: ReadonlyMap<number, Career>,
    seed: number,
  ): { by: number[]; shown?: Partial<SeriesRecord> };
}

const BEFORE_DRAW = "Waiting for the draw, which is made once the arena has closed.";

export const bracketFormat = (system: System): Format => ({
  id: system.id,
  traits: { hasOpponents: true, hasGrid: false, hasShare: false, isCrowded: false, hasBracket: true },
  rankings: ["place"],
  sharesSeeds: false,
  usual: { gamesPerMatch: 5, faultsAreFatal: false, seats: (roles) => [...roles, ...roles] },
  objection: (seats) =>
    seats.length === 2 && seats[0] === seats[1]
      ? null
      : `The format ${system.id} has two seats, of one role.`,

  async next(contest) {
    const drawn = await drawOf(contest);
    const seeds = drawn ?? ((await contest.mayDraw()) ? makeDraw(contest) : undefined);
    const fixtures = seeds ? (await replay(system, contest, seeds)).owed : [];
    return { fixtures, draw: drawn ? undefined : seeds, matchesToCome: 0 };
  },

  async isComplete(contest) {
    const seeds = await drawOf(contest);
    return !!seeds && (await replay(system, contest, seeds)).bracket.isOver;
  },

  async standings(contest) {
    const seeds = await drawOf(contest);
    const bracket = seeds && (await replay(system, contest, seeds)).bracket;
    const drawn = new Map(
      contest.contenders.flatMap(({ id, botId }) => (seeds?.includes(id) ? [[botId, id]] : [])),
    );
    const { figures, counted } = await placesIn(system, contest, bracket, new Set(drawn.values()));
    const reasonFor = ({ id, botId, isReference }: Contender): string => {
      if (isReference) return "A reference bot takes no part in a bracket.";
      if (!seeds) return BEFORE_DRAW;
      return drawn.get(botId) === id
        ? "Waiting for the first round to end."
        : "It came after the draw. A rerun draws again.";
    };
    return {
      ...{ figures, counted, bracket, members: new Set(figures.keys()), disqualified: new Map() },
      replaced: new Set(
        contest.contenders.flatMap(({ id, botId }) => (id < (drawn.get(botId) ?? 0) ? id : [])),
      ),
      progress: new Map<number, Progress>(
        contest.contenders.flatMap((each) =>
          figures.has(each.id) ? [] : [[each.id, { ...NOT_BEGUN, waitingFor: reasonFor(each) }]],
        ),
      ),
      waitingFor: seeds ? undefined : BEFORE_DRAW,
    };
  },
});

export const drawOf = async (contest: Pick<Contest, "rounds">): Promise<readonly number[] | undefined> =>
  (await contest.rounds()).at(-1)?.versionIds;

export const finishedRounds = ({ rounds, isOver }: Bracket): Bracket["rounds"] =>
  isOver ? rounds : rounds.slice(0, -1);

/** The newest version of each bot, by its earlier rank. A lot decides among equals, and among those without one. */
function makeDraw({ contenders, random }: Contest): number[] {
  const newest = new Map(contenders.flatMap((each) => (each.isReference ? [] : [[each.botId, each]])));
  const rankOf = ({ earlierRank }: Contender): number => earlierRank ?? Number.MAX_SAFE_INTEGER;
  return random("draw")
    .shuffle([...newest.values()].sort(byName))
    .sort((a, b) => rankOf(a) - rankOf(b))
    .map(({ id }) => id);
}

async function replay(
  system: System,
  contest: Contest,
  seeds: readonly number[],
): Promise<{ bracket: Bracket; owed: Fixture[] }> {
  const matches = new Map(
    (await contest.results()).map((match) => [`${match.number} ${match.versionIds}`, match]),
  );
  const present = new Set(contest.contenders.map(({ id }) => id));
  const terms = {
    ...{ seeds, allowsDraws: system.allowsDraws },
    isPresent: (id: number) => present.has(id),
    findMatch: (number: number, versionIds: readonly number[]) => matches.get(`${number} ${versionIds}`),
  };
  const bracket: Bracket = { seeds: [...seeds], rounds: [], isOver: false };
  const rounds = system.rounds(seeds);
  for (let round = rounds.next(); !round.done; ) {
    const followed = round.value.pairs.map((pair) =>
      followSeries(
        pair.flatMap((id) => id ?? []),
        { ...terms, stage: bracket.rounds.length + 1 },
      ),
    );
    const series = followed.map((each) => each.series);
    // A round of nothing but byes isn't worth showing.
    if (series.some(({ decidedBy }) => decidedBy !== "bye"))
      bracket.rounds.push({
        name: round.value.name,
        series: series.filter(({ versionIds }) => versionIds.length > 0),
      });
    if (series.some(({ decidedBy }) => !decidedBy))
      return { bracket, owed: followed.flatMap(({ owed }) => owed) };
    round = rounds.next(series);
  }
  return { bracket: { ...bracket, isOver: true }, owed: [] };
}

export function careersOf(seeds: readonly number[], rounds: readonly Series[][]): Map<number, Career> {
  const careers = new Map<number, Career>(seeds.map((id) => [id, []]));
  for (const [round, all] of rounds.entries())
    for (const series of all) for (const id of series.versionIds) careers.get(id)?.push({ ...series, round });
  return careers;
}

/** The places of those who are still present, by the finished rounds. Equals share the better place. */
async function placesIn(
  system: System,
  contest: Contest,
  bracket: Bracket | undefined,
  present: ReadonlySet<number>,
) {
  const rounds = bracket ? finishedRounds(bracket).map(({ series }) => series) : [];
  const seeds = bracket && (bracket.isOver || rounds.length > 0) ? bracket.seeds : [];
  const careers = careersOf(seeds, rounds);
  const matches = new Map((await contest.results()).map((match) => [match.serial, match]));
  const compare = (a: { by: number[] }, b: { by: number[] }): number =>
    a.by.map((own, index) => (b.by[index] as number) - own).find(Boolean) ?? 0;
  const order = seeds
    .flatMap((id, seed) => (present.has(id) ? { id, ...system.merit(id, careers, seed) } : []))
    .sort(compare);

  const figures = new Map<number, Figures>();
  let place = 0;
  for (const [index, own] of order.entries()) {
    if (index === 0 || compare(order[index - 1] as typeof own, own) !== 0) place = index + 1;
    const [tally, met] = [
      emptyTally(),
      careers.get(own.id)?.filter(({ decidedBy }) => decidedBy !== "bye") ?? [],
    ];
    for (const table of met.flatMap(({ serials }) =>
      serials.map((serial) => matches.get(serial)?.seats ?? []),
    ))
      for (const seat of table) if (seat.versionId === own.id) countMatch(tally, seat, table);
    const [won, drawn] = [own.id, null].map((id) => met.filter(({ winner }) => winner === id).length) as [
      number,
      number,
    ];
    figures.set(own.id, {
      ...(hasGames(tally) ? summarise(tally, "mean") : { games: 0, mean: 0, wins: 0, faults: 0 }),
      ...{ score: place, ci95: [place, place], measured: false, total: null, tiebreak: null, forfeits: 0 },
      series: { won, drawn, lost: met.length - won - drawn, ...own.shown },
    });
  }
  const played = new Set(rounds.flat().flatMap(({ serials }) => serials));
  const inOrder = [...matches.values()].sort((a, b) => a.serial - b.serial);
  return { figures, counted: countedOf(figures.keys(), inOrder, ({ serial }) => played.has(serial)) };
}
