// Seeded simulations of bots whose strengths are known, played through the loop and the ledger of `hilltop tournament`.
import { makeRandom } from "@hilltop/games/random";
import { describe, expect, test } from "vitest";
import { playOut } from "./testing.ts";

const STRENGTHS = [-1.5, -1, -0.6, -0.2, 0, 0.3, 0.8, 1.4];
const PANEL = [-0.5, 0.5];
const EULER = 0.5772156649;

/** Two such draws differ logistically, so a lead of 1 wins 73% of games, as the ratings assume. */
const luck = (random) => -Math.log(-Math.log(random.next()));
const chance = (own, other) => 1 / (1 + Math.exp(other - own));
const sum = (values) => values.reduce((total, value) => total + value, 0);
const mean = (values) => sum(values) / values.length;
const subsets = (items, size) =>
  size === 0
    ? [[]]
    : items.flatMap((item, at) => subsets(items.slice(at + 1), size - 1).map((rest) => [item, ...rest]));

/** What a bot's figure would be after endless games at tables of this size. */
function truthOf(ranking, own, opponents, seats) {
  return {
    mean: own + EULER,
    wins: mean(
      subsets(opponents, seats - 1).map(
        (table) => 1 / (1 + sum(table.map((other) => Math.exp(other - own)))),
      ),
    ),
    beaten: (seats - 1) * mean(opponents.map((other) => chance(own, other))),
    rating: 25 + ((Math.SQRT2 * 25) / 6) * (own - mean(STRENGTHS)),
  }[ranking];
}

/** Each seat's luck follows from the game's seed and from who is at the table, and never from an id. */
function simulate({ format, ranking, seats, games, seed, order = STRENGTHS }) {
  const bots = [...order, ...(format === "panel" ? PANEL : [])].map((strength, index) => ({
    name: index < order.length ? `${strength}` : `reference ${strength}`,
    strength,
    isReference: index >= order.length,
  }));
  return playOut(
    { format, ranking, bots, seed, gamesPerMatch: games, seats: () => Array(seats).fill("player") },
    (table, game) => {
      const random = makeRandom(`${seed} ${game} ${table.map(({ name }) => name)}`);
      return table.map(({ strength }) => strength + luck(random));
    },
  );
}

const CASES = [
  { format: "round-robin", seats: 2, games: 20, rankings: ["mean", "wins", "beaten", "rating"] },
  { format: "melee", seats: 8, games: 60, rankings: ["mean", "wins", "beaten", "rating"] },
  { format: "melee", seats: 4, games: 5, rankings: ["mean", "wins", "beaten", "rating"] },
  { format: "panel", seats: 2, games: 20, rankings: ["mean", "wins", "beaten"] },
].flatMap(({ rankings, ...terms }) => rankings.map((ranking) => ({ ...terms, ranking })));

describe.each(CASES)("$format with $seats seats, ranked by $ranking", (terms) => {
  test("recovers the order of strengths", async () => {
    const figures = await simulate({ ...terms, games: terms.seats === 8 ? 10_000 : 1500, seed: "long" });
    const scores = STRENGTHS.map((strength) => figures.get(`${strength}`).score);
    expect(scores).toEqual(scores.toSorted((a, b) => a - b));
  });

  test("has intervals that cover the truth about 95% of the time", async () => {
    const covered = [];
    for (let run = 0; run < 100; run++) {
      const figures = await simulate({ ...terms, seed: `run ${run}` });
      for (const own of STRENGTHS) {
        const opponents = terms.format === "panel" ? PANEL : STRENGTHS.filter((other) => other !== own);
        const [truth, [low, high]] = [
          truthOf(terms.ranking, own, opponents, terms.seats),
          figures.get(`${own}`).ci95,
        ];
        covered.push(Number(low <= truth && truth <= high));
      }
    }
    expect(mean(covered)).toBeGreaterThan(0.92);
    expect(mean(covered)).toBeLessThan(0.98);
  });

  test("gives the same figures whatever the order of arrival", async () => {
    const order = makeRandom("arrival").shuffle(STRENGTHS);
    expect(await simulate({ ...terms, seed: "same", order })).toEqual(
      await simulate({ ...terms, seed: "same" }),
    );
  });
});
