import { builtInGames, startersOf } from "@hilltop/games";
import { scenesOf } from "@hilltop/games/halite2/scenes";
import { lacks, programOf } from "@hilltop/sandbox/testing";
import { expect, test } from "vitest";
import { buildHouseBot } from "./house.ts";
import { playMatch } from "./match.ts";

const game = builtInGames.get("halite2");
const kit = new URL("kit/", game.folder);
const botOf = (body) => programOf(`export function takeTurn({ turn }) { ${body}; return []; }`, kit);
const idle = await botOf("");

async function play(players, turns, changes = {}) {
  const options = { players: players.length, turns, width: 240 };
  const settings = { ...game.defaults, options, ...changes };
  const [record] = await playMatch({ game, players, settings, seed: "halite2" });
  return record;
}

const endingOf = ({ seats }) => seats.map(({ rank, fault }) => [rank, fault?.kind]);

const starters = startersOf(game);

test("there are starters in four languages", () => {
  expect(starters.map(({ language }) => language).sort()).toEqual(["cpp", "java", "javascript", "python"]);
});

for (const { language, files } of starters) {
  test.skipIf(await lacks(language))(
    `the ${language} starter settles planets and builds a fleet`,
    async () => {
      const record = await play([idle, await programOf(files, kit)], 45);
      expect(endingOf(record)).toEqual([
        [2, undefined],
        [1, undefined],
      ]);
      const { ships, planets } = scenesOf(record.replay).at(-1);
      expect(ships.filter(({ owner }) => owner === 1).length).toBeGreaterThan(8);
      expect(planets.filter(({ owner }) => owner === 1).length).toBeGreaterThan(1);
    },
  );
}

test("the house bots play in the sandbox, and their replay gives the same scores", async () => {
  const players = await Promise.all(game.houseBots.map((bot) => buildHouseBot(game, bot)));
  const { seats, replay } = await play(players, 60);
  expect(seats.map(({ fault }) => fault)).toEqual([null, null]);
  expect(game.rescore(replay)).toEqual(seats.map(({ score }) => score));
});

test("a crash, a timeout and an exit each cost that game only, and the others play on", async () => {
  const players = await Promise.all([
    botOf('if (turn === 6) throw new Error("crash")'),
    botOf("while (turn === 4);"),
    idle,
    programOf('process.stdin.on("data", () => process.exit(1));', kit),
  ]);
  const record = await play(players, 20, { moveCpuMs: 100 });
  expect(endingOf(record)).toEqual([
    [2, "error"],
    [3, "timeout"],
    [1, undefined],
    [4, "error"],
  ]);
  expect(record.seats.filter(({ fault }) => fault?.fatal)).toEqual([]);
  const fleets = scenesOf(record.replay).map(({ ships }) => ships.length);
  expect(fleets).toEqual([12, 9, 9, 9, 6, 6, 3]);
});
