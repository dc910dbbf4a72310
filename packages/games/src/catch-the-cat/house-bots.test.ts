import { expect, test } from "vitest";
import { houseBot, playHere } from "../testing.ts";
import { catchTheCat } from "./game.ts";

const GAMES_PER_PAIRING = 5;

const bots = catchTheCat.houseBots;
const ofRole = (role) => bots.filter((bot) => bot.role === role);

async function score(cat, catcher, seed) {
  const players = [cat, catcher].map(({ name, role }) => houseBot(catchTheCat, name, `${role} ${seed}`));
  return (await playHere(catchTheCat, players, { seed })).outcome.scores[0];
}

test("every pairing is legal, and the strong ideas beat the weak ones", async () => {
  const totals = Object.fromEntries(bots.map(({ name }) => [name, 0]));
  for (const cat of ofRole("cat")) {
    for (const catcher of ofRole("catcher")) {
      for (let game = 0; game < GAMES_PER_PAIRING; game++) {
        const moves = await score(cat, catcher, `${cat.name} ${catcher.name} ${game}`);
        totals[cat.name] += moves;
        totals[catcher.name] += moves;
      }
    }
  }
  const tiersFromLowScores = {
    Catcher: [["Ring", "Room"], ["Hexagon", "Walks"], ["Strip", "Box"], ["Ahead"], ["Random"], ["Fill"]],
    Cat: [
      ["Random", "Spiral", "Right"],
      ["Walks", "Room", "Ring"],
    ],
  };
  for (const [role, tiers] of Object.entries(tiersFromLowScores)) {
    const scores = tiers.map((tier) => tier.map((name) => totals[`${name} ${role}`]));
    for (const [index, higher] of scores.slice(1).entries()) {
      expect(Math.max(...scores[index]), `${tiers[index]} ${role}`).toBeLessThan(Math.min(...higher));
    }
  }
});
