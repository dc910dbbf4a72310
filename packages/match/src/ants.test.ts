import { ants } from "@hilltop/games/ants/game";
import { startersOf } from "@hilltop/games/starters";
import { lacks, programOf } from "@hilltop/sandbox/testing";
import { describe, expect, test } from "vitest";
import { playMatch } from "./match.ts";

const kit = new URL("kit/", ants.folder);
const idler = await programOf("export const takeTurn = () => [];", kit);

async function play(players, turns, changes = {}) {
  const options = { players: players.length, turns };
  const settings = { ...ants.defaults, options, ...changes };
  const [record] = await playMatch({ game: ants, players, settings, seed: "ants" });
  expect(ants.rescore(record.replay)).toEqual(record.seats.map(({ score }) => score));
  return record;
}

for (const language of ["javascript", "python", "java", "cpp"]) {
  describe.skipIf(await lacks(language))(language, () => {
    test("the starter plays without a fault, and grows its colony", async () => {
      const { files } = startersOf(ants).find((starter) => starter.language === language);
      const { seats, replay } = await play([await programOf(files, kit), idler], 40);
      expect(seats).toMatchObject([{ fault: null, log: "" }, { fault: null }]);
      expect(replay.moves.at(-1).orders.replaceAll("-", "").length).toBeGreaterThanOrEqual(4);
    });
  });
}

const failing = (how) =>
  programOf(`export function takeTurn({ turn }) { if (turn === 3) ${how}; return []; }`, kit);

test.each([
  ["error", "throw new Error('oops')"],
  ["timeout", "for (;;)"],
])("a fault of the kind %s loses a duel at once, and disqualifies nobody", async (kind, how) => {
  const { seats, replay } = await play([await failing(how), idler], 40, { moveCpuMs: 100 });
  expect(seats).toMatchObject([
    { score: 0, rank: 2, fault: { kind, fatal: false } },
    { score: 3, rank: 1, fault: null },
  ]);
  expect(replay.moves).toHaveLength(3);
});

test("after one of three programs exits, the others play on and hear of the end", async () => {
  const programThat = (onLine) =>
    programOf(`require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
      ${onLine};
      if (line === "ready" || line === "go") console.log("go");
    });`);
  const quitter = await programThat('if (line === "turn 3") process.exit(0)');
  const listener = await programThat(
    "if (/^(end|players|score|status|playerturns)\\b/.test(line)) console.error(line)",
  );
  const { seats } = await play([quitter, listener, idler], 6);
  expect(seats).toMatchObject([
    { score: 0, rank: 3, fault: { kind: "error", fatal: false } },
    { score: 1, rank: 1, fault: null },
    { score: 1, rank: 1, fault: null },
  ]);
  expect(seats[1].log).toBe(
    "end\nplayers 3\nscore 1 None None\nstatus survived None None\nplayerturns 6 None None\n",
  );
});
