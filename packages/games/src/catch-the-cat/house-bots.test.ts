import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";
import { expect, test } from "vitest";
import { houseBotFiles } from "../house.ts";
import { makeRandom } from "../random.ts";
import { catchTheCat } from "./game.ts";
import { parseField } from "./kit/field.ts";
import { isCaught, parseMove, play, roleToMove, startingBoard } from "./rules.ts";

const GAMES_PER_PAIRING = 5;

const bots = catchTheCat.houseBots.map((bot) => {
  const { outputFiles, metafile } = buildSync({
    absWorkingDir: fileURLToPath(new URL("house/", catchTheCat.folder)),
    entryPoints: [bot.file],
    bundle: true,
    write: false,
    metafile: true,
    globalName: "bot",
  });
  const load = new Function("Math", "Date", "performance", `${outputFiles[0].text}; return bot.takeTurn`);
  // A fresh bot, with seeded chance and no clock.
  const start = (seed) => load(Object.create(Math, { random: { value: makeRandom(seed).next } }));
  return { ...bot, start, inputs: Object.keys(metafile.inputs) };
});
const ofRole = (role) => bots.filter((bot) => bot.role === role);

function score(cat, catcher, seed) {
  const takeTurn = { cat: cat.start(`cat ${seed}`), catcher: catcher.start(`catcher ${seed}`) };
  let board = startingBoard();
  while (!isCaught(board)) {
    board = play(board, parseMove(board, takeTurn[roleToMove(board)](parseField(board.cells))));
  }
  return board.movesPlayed;
}

test("every pairing is legal, and the strong ideas beat the weak ones", () => {
  const totals = Object.fromEntries(bots.map(({ name }) => [name, 0]));
  for (const cat of ofRole("cat")) {
    for (const catcher of ofRole("catcher")) {
      for (let game = 0; game < GAMES_PER_PAIRING; game++) {
        const moves = score(cat, catcher, `${cat.name} ${catcher.name} ${game}`);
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

test.each(bots)("the upload of $name holds all that it imports", (bot) => {
  expect(Object.keys(houseBotFiles(catchTheCat, bot)).sort()).toEqual(bot.inputs.sort());
});
