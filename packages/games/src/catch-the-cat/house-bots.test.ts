import { beforeAll, expect, test } from "vitest";
import { houseBot, playHere } from "../testing.ts";
import { catchTheCat } from "./game.ts";

const GAMES_PER_PAIRING = 5;
/** A champion's games take longer. */
const GAMES_WITH_A_CHAMPION = 2;

const namesOf = (role) => catchTheCat.houseBots.filter((bot) => bot.role === role).map(({ name }) => name);
const isChampion = (name) => name.startsWith("Champion");
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

async function meanScore(cat, catcher) {
  const games = [cat, catcher].some(isChampion) ? GAMES_WITH_A_CHAMPION : GAMES_PER_PAIRING;
  const scores = [];
  for (let game = 0; game < games; game++) {
    const seed = `${cat} ${catcher} ${game}`;
    const players = [
      houseBot(catchTheCat, cat, `cat ${seed}`),
      houseBot(catchTheCat, catcher, `catcher ${seed}`),
    ];
    const { outcome, faults } = await playHere(catchTheCat, players, { seed });
    expect(faults, seed).toEqual([null, null]);
    scores.push(outcome.scores[0]);
  }
  return mean(scores);
}

const pairings = [];
const scoreOf = (name) => mean(pairings.filter(({ bots }) => bots.includes(name)).map(({ score }) => score));
const rivalScores = (role) =>
  namesOf(role)
    .filter((name) => !isChampion(name))
    .map(scoreOf);

beforeAll(async () => {
  for (const cat of namesOf("cat")) {
    for (const catcher of namesOf("catcher")) {
      pairings.push({ bots: [cat, catcher], score: await meanScore(cat, catcher) });
    }
  }
});

test("the strong ideas beat the weak ones", () => {
  const tiersFromLowScores = {
    Catcher: [["Ring", "Room"], ["Hexagon", "Walks"], ["Strip", "Box"], ["Ahead"], ["Random"], ["Fill"]],
    Cat: [
      ["Random", "Spiral", "Right"],
      ["Walks", "Room", "Ring"],
    ],
  };
  for (const [role, tiers] of Object.entries(tiersFromLowScores)) {
    const scores = tiers.map((tier) => tier.map((name) => scoreOf(`${name} ${role}`)));
    for (const [index, higher] of scores.slice(1).entries()) {
      expect(Math.max(...scores[index]), `${tiers[index]} ${role}`).toBeLessThan(Math.min(...higher));
    }
  }
});

test("the champion cat lasts 5% longer than any other", () => {
  expect(scoreOf("Champion Cat") / Math.max(...rivalScores("cat"))).toBeGreaterThan(1.05);
});

test("the champion catcher is 5% quicker than any other", () => {
  expect(scoreOf("Champion Catcher") / Math.min(...rivalScores("catcher"))).toBeLessThan(0.95);
});
