import { makeRandom } from "@hilltop/games/random";
import { newRating, rateGame } from "@hilltop/ranking";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { ladder as format } from "./ladder.ts";

/** A ladder of bots whose strengths are known. A game ranks them by strength plus noise; NaN blocks it. */
function simulation({ seed = "s", seats = 2, gamesPerBot = null, isRerun = false } = {}) {
  const random = makeRandom(`luck ${seed}`);
  // Two such draws differ logistically, as in Elo's model: a lead of 1 wins 73% of games.
  const luck = () => -Math.log(-Math.log(random.next()));
  const strengths = new Map();
  const ladder = { contenders: [], incumbents: new Set(), matches: [], faults: [], left: [] };
  const step = async () => {
    const contest = {
      ...ladder,
      seats: () => Array(seats).fill("player"),
      minBots: 2,
      settings: { gamesPerMatch: 1, gamesPerBot },
      unfinished: ladder.matches.filter(({ ranks }) => !ranks),
      random: (purpose) => makeRandom(`${seed} ${purpose}`),
      isRerun,
      departed: async () => ladder.left,
      matches: async () => ladder.matches,
    };
    return { ...(await format.next(contest)), ...(await format.standings(contest)) };
  };
  return {
    ladder,
    strengths,
    step,
    enter(strength, botId = `bot ${strengths.size + 1}`, ownerId = botId) {
      const id = strengths.size + 1;
      strengths.set(id, strength);
      ladder.contenders.push({ id, botId, ownerId });
      return id;
    },
    withdraw(id) {
      ladder.left.push(ladder.contenders.find((each) => each.id === id));
      ladder.contenders = ladder.contenders.filter((each) => each.id !== id);
    },
    async settle() {
      for (;;) {
        const result = await step();
        ladder.incumbents = result.members;
        ladder.left.push(...ladder.contenders.filter(({ id }) => result.replaced.has(id)));
        ladder.contenders = ladder.contenders.filter(({ id }) => !result.replaced.has(id));
        if (result.fixtures.length === 0) return result.figures;
        for (const { versionIds } of result.fixtures) {
          const form = versionIds.map((id) => strengths.get(id) + luck());
          const ranks = form.map((own) => [1 + form.filter((other) => other > own).length]);
          const blocked = form.some(Number.isNaN);
          ladder.matches.push({ versionIds, ranks: blocked ? null : ranks, blocked });
        }
      }
    },
  };
}

function rankCorrelation(standings, strengths) {
  const ids = [...standings.keys()];
  const byScore = ids.toSorted((a, b) => standings.get(a).score - standings.get(b).score);
  const byStrength = ids.toSorted((a, b) => strengths.get(a) - strengths.get(b));
  const squares = byScore.reduce((sum, id, place) => sum + (place - byStrength.indexOf(id)) ** 2, 0);
  return 1 - (6 * squares) / (ids.length * (ids.length ** 2 - 1));
}

/** Evenly spread, in a seeded order. */
const spread = (count, from, to, seed) =>
  makeRandom(seed).shuffle(Array.from({ length: count }, (_, index) => from + ((to - from) * index) / count));

test.each([2, 4].flatMap((seats) => ["a", "b", "c"].map((seed) => ({ seats, seed }))))(
  "100 bots are sorted within 60 games each, with $seats seats and seed $seed",
  async (options) => {
    const { enter, settle, strengths } = simulation(options);
    for (const strength of spread(100, -3, 3, options.seed)) enter(strength);
    const standings = await settle();
    expect(standings.size).toBe(100);
    expect(rankCorrelation(standings, strengths)).toBeGreaterThanOrEqual(0.95);
    expect(Math.max(...standings.values().map(({ games }) => games))).toBeLessThanOrEqual(60);
  },
);

test.each(["a", "b", "s"])("an early champion sinks as the field improves, with seed %s", async (seed) => {
  const { enter, settle, strengths } = simulation({ seed });
  const early = spread(20, -4, 0, "early").map((strength) => enter(strength));
  const before = await settle();
  const champion = early.reduce((a, b) => (before.get(a).score > before.get(b).score ? a : b));
  let after = before;
  for (const strength of spread(20, 1, 5, "late")) {
    enter(strength);
    after = await settle();
  }
  const above = [...after.values()].filter(({ score }) => score > after.get(champion).score);
  // The weakest newcomers are only a little stronger than it is.
  expect(above.length).toBeGreaterThanOrEqual(17);
  expect(after.get(champion).score).toBeLessThan(before.get(champion).score - 3);
  expect(rankCorrelation(after, strengths)).toBeGreaterThanOrEqual(0.95);
});

test("a bot that always crashes gets no more games than the others", async () => {
  const { enter, settle } = simulation();
  const crasher = enter(Number.NEGATIVE_INFINITY);
  let standings = await settle();
  for (const strength of spread(20, -3, 3, "field")) {
    enter(strength);
    standings = await settle();
  }
  const games = [...standings.values()].map((standing) => standing.games).sort((a, b) => a - b);
  expect(standings.get(crasher).games).toBeLessThanOrEqual(games[10]);
  expect(standings.get(crasher).score).toBe(Math.min(...standings.values().map(({ score }) => score)));
});

test("opponents are closer than chance would make them, and seats go round", async () => {
  const { enter, settle, ladder, strengths } = simulation();
  for (const strength of spread(40, -3, 3, "s")) enter(strength);
  await settle();
  const gaps = ladder.matches.map(({ versionIds: [a, b] }) => Math.abs(strengths.get(a) - strengths.get(b)));
  // Two bots drawn by chance from this range are 2 apart on average.
  expect(gaps.reduce((sum, gap) => sum + gap) / gaps.length).toBeLessThan(1.5);
  for (const id of strengths.keys()) {
    const [first, second] = [0, 1].map(
      (seat) => ladder.matches.filter((m) => m.versionIds[seat] === id).length,
    );
    expect(Math.abs(first - second)).toBeLessThanOrEqual(4);
  }
});

test("a rerun books no round while a match is open, but a blocked one holds nobody back", async () => {
  const { enter, step, ladder } = simulation({ isRerun: true });
  for (const strength of [0, 1, 2]) enter(strength);
  ladder.matches.push({ versionIds: [1, 2], ranks: null, blocked: false });
  expect((await step()).fixtures).toEqual([]);
  ladder.matches[0].blocked = true;
  expect((await step()).fixtures).not.toEqual([]);
});

test("a new version replaces the old one only after its share, and never meets it", async () => {
  const { enter, step, settle, ladder } = simulation({ gamesPerBot: 6 });
  const [old, rival] = [enter(-9, "ada"), enter(0)];
  await settle();
  const fresh = enter(9, "ada");
  expect([...(await step()).figures.keys()]).toEqual([old, rival]);
  const standings = await settle();
  expect([...standings.keys()]).toEqual([rival, fresh]);
  expect(standings.get(fresh)).toMatchObject({ games: 6, total: null });
  expect(standings.get(fresh).score).toBeGreaterThan(standings.get(rival).score);
  expect(ladder.matches.every(({ versionIds }) => versionIds.includes(rival))).toBe(true);
});

test("two bots fill four seats, and one alone waits", async () => {
  const { enter, settle, ladder } = simulation({ seats: 4, gamesPerBot: 2 });
  enter(9);
  expect((await settle()).size).toBe(0);
  enter(-9);
  expect((await settle()).size).toBe(2);
  expect(ladder.matches.map(({ versionIds }) => versionIds)).toEqual([
    [1, 2, 1, 2],
    [2, 1, 2, 1],
  ]);
});

test("a bot whose matches are all blocked keeps nobody else off the ladder", async () => {
  const { enter, settle, ladder } = simulation();
  const settled = [enter(0), enter(1)];
  await settle();
  enter(Number.NaN);
  const newcomer = enter(2);
  expect([...(await settle()).keys()]).toEqual([...settled, newcomer]);
  expect(ladder.matches.filter(({ blocked }) => blocked).length).toBeLessThan(10);
});

test("a bot returns in the very step that replaces the version it failed against", async () => {
  const { enter, settle, ladder } = simulation({ gamesPerBot: 2 });
  const [old, other, faulty] = [enter(0, "renewed"), enter(0), enter(0)];
  await settle();
  ladder.matches.push(...Array(2).fill({ versionIds: [other, faulty], ranks: [[1], [2]], blocked: false }));
  ladder.faults.push({ versionId: faulty, versionIds: [old, faulty] });
  expect((await settle()).has(faulty)).toBe(false);
  enter(0, "renewed");
  expect((await settle()).has(faulty)).toBe(true);
});

test("on a live ladder, a newcomer waits for no match that it isn't in", async () => {
  const { enter, settle, ladder } = simulation({ gamesPerBot: 6 });
  const [slow, rival] = [enter(0), enter(1), enter(2)];
  await settle();
  ladder.matches.push(...Array(4).fill({ versionIds: [slow, rival], ranks: null, blocked: false }));
  const newcomer = enter(3);
  expect((await settle()).get(newcomer)).toMatchObject({ games: 6 });
});

test("a field that is larger than a version's neighbourhood is sorted too", async () => {
  const { enter, settle } = simulation({ gamesPerBot: 30 });
  const ids = Array.from({ length: 300 }, (_, index) => ({
    id: enter((37 * index) % 300),
    strength: (37 * index) % 300,
  }));
  const figures = await settle();
  const ranked = ids.toSorted((a, b) => figures.get(a.id).score - figures.get(b.id).score);
  const errors = ranked.map(({ strength }, place) => Math.abs(strength - place));
  // By chance a bot would be 100 places out.
  expect(errors.reduce((sum, each) => sum + each) / 300).toBeLessThan(20);
  expect(Math.max(...[...figures.values()].map(({ games }) => games))).toBeLessThan(60);
});

test("from equal ratings, a worse place never gains more, with ties or without", () => {
  const places = fc.array(fc.integer({ min: 0, max: 9 }), { minLength: 2, maxLength: 10 });
  const holds = (scores) => {
    const ranks = scores.map((own) => 1 + scores.filter((other) => other > own).length);
    const after = rateGame(
      new Map(),
      ranks.map((rank, id) => ({ id, rank })),
    );
    for (const [a, b] of ranks.flatMap((_, a) => ranks.map((_, b) => [a, b]))) {
      const lead = after.get(a).mu - after.get(b).mu;
      if (ranks[a] === ranks[b]) expect(lead).toBeCloseTo(0);
      else expect(Math.sign(lead)).toBe(Math.sign(ranks[b] - ranks[a]));
    }
    expect(after.get(ranks.indexOf(1)).mu).toBeGreaterThanOrEqual(newRating().mu - 1e-9);
  };
  fc.assert(fc.property(places, holds), { seed: 1, examples: [[[5, 5, 5, 2, 1]]] });
});

test.each([
  ["another owner's keep counting", "bob", true],
  ["its own owner's are taken back", "ada", false],
])("when a rival withdraws, a bot's wins against %s", async (_name, owner, isKept) => {
  const { enter, settle, step, withdraw } = simulation({ gamesPerBot: 8 });
  const [unbeaten, rival] = [enter(99, "unbeaten", "ada"), enter(0, "rival", owner), enter(0), enter(0)];
  const before = (await settle()).get(unbeaten);
  withdraw(rival);
  const after = (await step()).figures.get(unbeaten);
  if (isKept) expect(after).toEqual(before);
  else expect([after.score < before.score, after.games < before.games]).toEqual([true, true]);
});

test("games at a table that was too large for the field stop counting once it isn't", async () => {
  const { enter, settle, ladder } = simulation({ seats: 4, gamesPerBot: 6 });
  const [first, second] = [enter(50), enter(40)];
  await settle();
  const early = ladder.matches.length;
  for (const strength of [0, -50]) enter(strength);
  const standings = await settle();
  expect([standings.get(second).games, ladder.matches.length - early]).toEqual([6, 6]);
  expect([...standings].sort(([, a], [, b]) => b.score - a.score).map(([id]) => id)).toEqual([
    first,
    second,
    3,
    4,
  ]);
});
