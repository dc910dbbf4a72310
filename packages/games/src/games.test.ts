// What every registered game must keep to.
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { houseBotSource } from "./house.ts";
import { makeRandom } from "./random.ts";
import { builtInGames } from "./registry.ts";
import { rolesOf } from "./seats.ts";
import { rulesOf, startersOf } from "./starters.ts";
import { houseBot, playHere } from "./testing.ts";

const antsMap = (farCorner) =>
  [
    "rows 4\ncols 40\nplayers 2",
    `m ${"0".padEnd(20, ".")}1${farCorner.padEnd(19, ".")}`,
    ...Array(3).fill(`m ${".".repeat(40)}`),
  ].join("\n");

/**
 * For each game: `options` for a short one; `parts` of plausible answers; and `twins`, two games that differ
 * only in what seat 0 must not know during its first `views`.
 */
const CASES = {
  maze: {
    options: { goal: 5000 },
    parts: [
      "move",
      "use_item",
      "set_world_size",
      "plant",
      "harvest",
      "North",
      "Entities.Bush",
      "Items.Weird_Substance",
      64,
    ],
    // The walls, until it looks: its view, and the replies up to the growing of the maze.
    twins: { views: 8, games: [{ seed: "a" }, { seed: "b" }] },
  },
  "catch-the-cat": {
    options: {},
    parts: [-1, 0, 1, 5, 10, 11],
    // Who the catcher is: these two open alike.
    twins: { views: 1, games: ["Box Catcher", "Strip Catcher"].map((rival) => ({ seed: "a", rival })) },
  },
  ants: {
    options: { turns: 30 },
    parts: ["n", "E", "o", 0, 1, 20, 43],
    twins: {
      views: 5,
      games: ["", "%"].map((far) => ({
        seed: "a",
        options: { turns: 5, food: "none", maps: [antsMap(far)] },
      })),
    },
  },
  halite2: {
    options: { turns: 30 },
    parts: ["t", "d", "u", 0, 1, 3, 7, 8, 359, "t 0 7 90"],
    // What the other player orders in this very turn.
    twins: {
      views: 2,
      games: ["Settler", null].map((rival) => ({ seed: "a", options: { turns: 2 }, rival })),
    },
  },
  "high-ground": {
    options: { turns: 20 },
    parts: ["north", "east", "stay", "brace", "North"],
    // What the other climber does in this very turn.
    twins: { views: 1, games: ["Goat", null].map((rival) => ({ seed: "a", rival })) },
  },
  "leek-duel": {
    options: { rounds: 12 },
    parts: [
      "setWeapon",
      "useWeapon",
      "useChip",
      "useChipOnCell",
      "moveTowardCell",
      "moveAwayFrom",
      0,
      1,
      18,
      45,
      306,
    ],
    // Who the rival is, before it has played.
    twins: { views: 2, games: ["Rusher", null].map((rival) => ({ seed: "b", rival })) },
  },
};

/** The strongest house bot of each seat's role. */
function lineUp(game, options, seed) {
  return rolesOf(game, game.options.parse(options ?? {})).map((role, seat) =>
    houseBot(game, game.houseBots.findLast((bot) => bot.role === role).name, seed + seat),
  );
}

describe.each([...builtInGames.values()])("$id", (game) => {
  const { options, parts, twins } = CASES[game.id];
  const play = (seed) => playHere(game, lineUp(game, options, seed), { seed, options });

  test("the same seed gives the same game, and its replay gives the same scores", async () => {
    for (const seed of ["one", "two", "three"]) {
      const { outcome, replay, faults } = await play(seed);
      expect(faults.filter(Boolean)).toEqual([]);
      expect(await play(seed)).toEqual({ outcome, replay, faults });
      expect(game.rescore(JSON.parse(JSON.stringify(replay)))).toEqual(outcome.scores);
    }
  });

  test("no hidden state reaches a seat", async () => {
    const [first, second] = await Promise.all(
      twins.games.map(async ({ rival, ...setup }) => {
        const [own, ...others] = lineUp(game, setup.options, "twin");
        if (rival !== undefined) others[0] = rival ? houseBot(game, rival, "rival") : () => [];
        const views = [];
        const see = (input) => views[views.push(input) - 1];
        const spy = (view, ask) => own(see(view), (request) => see(ask(request)));
        const { replay } = await playHere(game, [spy, ...others], setup);
        return { views: views.slice(0, twins.views), replay };
      }),
    );
    expect(first.views).toHaveLength(twins.views);
    expect(first.views).toEqual(second.views);
    expect(first.replay).not.toEqual(second.replay);
  });

  test("garbage from a bot never throws in the referee", async () => {
    const { value } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 3 },
        fc.constantFrom(...parts),
        fc.array(tie("value"), { maxLength: 4 }),
        fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.constantFrom(undefined, 1e308, -0, "__proto__", "\0")),
      ),
    }));
    const answers = await fc.sample(value, { seed: 5, numRuns: 2000 });
    const texts = await fc.sample(fc.array(fc.oneof(fc.constantFrom(...parts, "\n", "go"), fc.string())), {
      seed: 5,
      numRuns: 500,
    });
    if (game.protocol) answers.push(...texts.map((words) => game.protocol.read(words.join(" "))));

    for (let run = 0; run < 40; run++) {
      const random = makeRandom(`garbage ${run}`);
      const bots = lineUp(game, options, "garbage").map((bot) => (view, ask) => {
        const isGarbled = () => random.next() < 0.3;
        if (!ask) return isGarbled() ? random.pick(answers) : bot(view);
        return bot(view, (request) => {
          if (isGarbled()) ask(random.pick(answers));
          return ask(request);
        });
      });
      const { outcome, faults } = await playHere(game, bots, { seed: `${run % 3}`, options });
      expect(outcome ? outcome.scores.every(Number.isFinite) : faults.some(Boolean)).toBe(true);
    }
  });

  test("any move of a replay can be drawn", async () => {
    const { replay } = await play("one");
    const film = (await import(game.drawing.href)).draw(replay, ["A", "B"]);
    const moves = [replay.moves.length, 0, 1, replay.moves.length];
    const frames = moves.map((move) => film.frame(move, 0));
    expect(frames[3]).toEqual(frames[0]);
    expect(frames[1]).not.toEqual(frames[0]);
    expect(JSON.stringify(frames)).not.toMatch(/NaN|undefined|null/);
  });

  test("it has rules and starters for entrants", () => {
    expect(rulesOf(game).length).toBeGreaterThan(1000);
    const languages = startersOf(game).map(({ language }) => language);
    expect(languages).toEqual(expect.arrayContaining(["javascript", "python"]));
  });

  test.each(game.houseBots)("the upload of $name holds all that it imports", (bot) => {
    const { metafile } = buildSync({
      absWorkingDir: fileURLToPath(new URL("house/", game.folder)),
      entryPoints: [bot.file],
      bundle: true,
      write: false,
      metafile: true,
    });
    expect([...houseBotSource(game, bot).files.keys()].sort()).toEqual(Object.keys(metafile.inputs).sort());
  });
});
