import { makeRandom } from "@hilltop/games/random";
import { describe, expect, test } from "vitest";
import { advance } from "./advance.ts";
import { MemoryLedger } from "./memory-ledger.ts";
import { formatOf } from "./registry.ts";

const FORMATS = ["knockout", "double-knockout", "swiss"];
const FIELDS = Array.from({ length: 127 }, (_, index) => index + 2);

/** Bot 0 is the best seed. `winnerOf` gives a game's winner, or null for a draw. `between` may change the field after each step. */
async function playOut(
  id,
  size,
  winnerOf,
  { games = 1, fatal = -1, between = (_field, _standings) => {} } = {},
) {
  const field = Array.from({ length: size }, (_, id) => ({
    id,
    botId: `${id}`,
    ownerId: "",
    name: `${id}`,
    role: "player",
    earlierRank: id + 1,
  }));
  const ledger = new MemoryLedger(field, {
    ...{ seats: () => ["player", "player"], minBots: 2, roles: [], sharesSeeds: false, random: makeRandom },
    settings: { gamesPerMatch: games, gamesPerBot: null, ranking: "place" },
  });
  for (;;) {
    const standings = await advance(formatOf({ format: id }), ledger);
    const { bracket, figures } = standings;
    if (bracket.isOver)
      return {
        ...bracket,
        figures,
        matches: ledger.matches,
        all: bracket.rounds.flatMap(({ series }) => series),
        placeOf: (id) => figures.get(id)?.score,
      };
    between(field, standings);
    for (const match of ledger.matches.filter(
      ({ results, versionIds }) => !results && versionIds.every((id) => field.some((bot) => bot.id === id)),
    )) {
      const winners = Array.from({ length: games }, () => winnerOf(match));
      match.results = match.versionIds.map((id) =>
        winners.map((winner) => ({
          score: +(winner === id),
          rank: winner === id || winner === null ? 1 : 2,
          tiebreak: null,
          fault: id === fatal ? { fatal: true } : null,
        })),
      );
    }
  }
}

const byLuck = (seed) => {
  const random = makeRandom(seed);
  return ({ versionIds }) => versionIds[Math.floor(3 * random.next())] ?? null;
};
const bySeed = ({ versionIds }) => Math.min(...versionIds);
const lossesOf = (all, id) =>
  all.filter(({ versionIds, winner }) => versionIds.includes(id) && winner !== id).length;

describe.each(FORMATS)("%s", (id) => {
  test("holds in every field from 2 to 128, whoever wins", async () => {
    for (const size of FIELDS) {
      const { rounds, all, seeds, figures, matches, placeOf } = await playOut(
        id,
        size,
        byLuck(`${id} ${size}`),
      );
      const played = all.filter(({ decidedBy }) => decidedBy !== "bye");
      const champions = seeds.filter((bot) => placeOf(bot) === 1);
      expect([figures.size, champions.length], `${size} bots`).toEqual([size, 1]);
      for (const { series } of rounds) {
        const seated = series.flatMap(({ versionIds }) => versionIds);
        expect(new Set(seated).size).toBe(id === "swiss" ? size : seated.length);
      }
      // Each leg has both orders of seats, on one number and so on the same seeds.
      const keys = new Set(matches.map(({ number, versionIds }) => `${number} ${versionIds}`));
      expect(
        matches.filter(({ number, versionIds }) => !keys.has(`${number} ${versionIds.toReversed()}`)),
      ).toEqual([]);
      expect(played.flatMap(({ serials }) => serials).length).toBe(keys.size);

      if (id === "swiss") {
        expect(rounds.length).toBe(Math.ceil(Math.log2(size)));
        // Nobody meets the same bot twice, or has two byes.
        expect(new Set(all.map(({ versionIds }) => `${versionIds.toSorted()}`)).size).toBe(all.length);
        const points = seeds
          .toSorted((a, b) => placeOf(a) - placeOf(b))
          .map((bot) => figures.get(bot).series.points);
        expect(points).toEqual(points.toSorted((a, b) => b - a));
      } else {
        const lives = id === "knockout" ? 1 : 2;
        expect(seeds.filter((bot) => lossesOf(played, bot) !== lives)).toEqual(champions);
        expect(lossesOf(played, champions[0])).toBeLessThan(lives);
        const byes = rounds[0].series.flatMap(({ decidedBy, winner }) => (decidedBy === "bye" ? winner : []));
        expect(byes.sort((a, b) => a - b)).toEqual(seeds.slice(0, 2 ** Math.ceil(Math.log2(size)) - size));
      }
    }
  });

  test("the strongest bot wins more often as series grow", async () => {
    const random = makeRandom(id);
    // The strongest is the worst seed, and wins 60% of its games.
    const winnerOf = ({ versionIds: [a, b] }) =>
      random.next() < (a === 7 ? 0.6 : b === 7 ? 0.4 : 0.5) ? a : b;
    const titles = [];
    for (const games of [1, 5, 25]) {
      const runs = await Array.fromAsync({ length: 150 }, () => playOut(id, 8, winnerOf, { games }));
      titles.push(runs.filter(({ placeOf }) => placeOf(7) === 1).length);
    }
    expect([titles[0] < titles[1], titles[1] < titles[2], titles[2] > 100], `${titles}`).toEqual([
      true,
      true,
      true,
    ]);
  });

  test("a bot that leaves keeps its results, gives walkovers, and has no place", async () => {
    const between = (field, { bracket }) => bracket.rounds.length === 2 && field[0].id === 0 && field.shift();
    const { rounds, all, placeOf } = await playOut(id, 8, bySeed, { between });
    expect(rounds[0].series[0]).toMatchObject({ winner: 0, decidedBy: "games" });
    expect(all.filter(({ versionIds }) => versionIds.includes(0))[1]).toMatchObject({
      decidedBy: "walkover",
    });
    expect([placeOf(0), placeOf(1)]).toEqual([undefined, 1]);
  });
});

test("if the better seed always wins, the best two meet in the final and losers of one round share a place", async () => {
  const { rounds, seeds, placeOf } = await playOut("knockout", 6, bySeed);
  expect(
    rounds.map(({ name, series }) => [name, series.map(({ versionIds }) => versionIds.join("v"))]),
  ).toEqual([
    ["Quarter-finals", ["0", "3v4", "1", "2v5"]],
    ["Semi-finals", ["0v3", "1v2"]],
    ["Final", ["0v1"]],
  ]);
  expect(seeds.map(placeOf)).toEqual([1, 2, 3, 3, 5, 5]);
  expect(seeds.map((await playOut("double-knockout", 6, bySeed)).placeOf)).toEqual([1, 2, 3, 4, 5, 5]);
});

test("a series that stays level ends after three legs, or in Swiss as a draw", async () => {
  const firstSeat = ({ versionIds }) => versionIds[0];
  expect((await playOut("knockout", 2, firstSeat)).all).toMatchObject([
    { wins: [3, 3], winner: 0, decidedBy: "seed" },
  ]);
  expect((await playOut("swiss", 2, firstSeat)).all).toMatchObject([
    { wins: [1, 1], winner: null, decidedBy: "draw" },
  ]);
});

test("a fatal fault loses the series, whoever leads it", async () => {
  expect((await playOut("knockout", 2, bySeed, { fatal: 0 })).all).toMatchObject([
    { wins: [2, 0], winner: 1, decidedBy: "fault" },
  ]);
});

test("Swiss parts equal points by the opponents' points", async () => {
  // Bot 3 upsets bot 1, and then loses to bot 0.
  const { figures, seeds, placeOf } = await playOut("swiss", 4, (match) =>
    `${match.versionIds.toSorted()}` === "1,3" ? 3 : bySeed(match),
  );
  expect(seeds.map((id) => figures.get(id).series)).toMatchObject([
    { points: 2, buchholz: 1, sonnebornBerger: 1 },
    { points: 1, buchholz: 1, sonnebornBerger: 0 },
    { points: 0, buchholz: 3, sonnebornBerger: 0 },
    { points: 1, buchholz: 3, sonnebornBerger: 1 },
  ]);
  expect(seeds.map(placeOf)).toEqual([1, 3, 4, 2]);
});
