import { builtInGames, startersOf } from "@hilltop/games";
import { programOf } from "@hilltop/sandbox/testing";
import { describe, expect, test } from "vitest";
import { buildBot } from "./build.ts";
import { playMatch } from "./match.ts";

const game = builtInGames.get("maze");

async function play(files, changes = {}) {
  const players = [await programOf(files, new URL("kit/", game.folder))];
  const settings = { ...game.defaults, gamesPerMatch: 1, options: {}, ...changes };
  const records = await playMatch({ game, players, settings, seed: "s" });
  return records.map(({ seats, replay }) => ({ ...seats[0], ...replay.setup.result }));
}

test("every starter takes the same way through the same mazes", async () => {
  const runs = [];
  for (const { files } of startersOf(game)) runs.push(...(await play(files)));
  expect(runs).toMatchObject(Array(4).fill({ score: 20_480, reason: "returned", fault: null }));
  // The TypeScript one asks less.
  expect(new Set(runs.map(({ ticks }) => ticks)).size).toBe(2);
});

const EARN = "plant(Entities.Bush); use_item(Items.Weird_Substance, 32)";

describe.each([
  {
    file: "bot.js",
    idle: "for (;;) get_tick_count();",
    values: "print(measure(), get_entity_type() === Entities.Treasure); harvest(); quick_print(measure());",
    log: "[0, 0] true\nnull\n",
    caught:
      "try { move(() => 1) } catch (error) { quick_print(error instanceof TypeError, get_tick_count()) }",
    prefix: "TypeError: ",
  },
  {
    file: "bot.py",
    idle: "while True: get_tick_count()",
    values:
      "print(measure(), get_entity_type() in {Entities.Treasure}); use_item(n=32, item=Items.Weird_Substance); harvest(); quick_print(measure())",
    log: "(0, 0) True\nNone\n",
    caught: "try: move(object())\nexcept TypeError: quick_print('true', get_tick_count())",
    prefix: "TypeError: ",
  },
  {
    file: "bot.lua",
    idle: "while true do get_tick_count() end",
    values: "print(measure()); harvest(); quick_print(measure())",
    log: "0 0\nnil\n",
    caught: "quick_print(not pcall(move, {}), get_tick_count())",
    prefix: "bot.lua:2: ",
  },
])("$file", ({ file, idle, values, log, caught, prefix }) => {
  test("idling ends a run, and is no fault", async () => {
    const runs = await play({ [file]: `${EARN}; harvest()\n${idle}` }, { gamesPerMatch: 2, moveCpuMs: 200 });
    expect(runs).toMatchObject(Array(2).fill({ score: 32, tiebreak: 600, reason: "idle", fault: null }));
  });

  test("values are the language's own", async () => {
    expect(await play({ [file]: `${EARN}\n${values}` })).toMatchObject([{ log, fault: null }]);
  });

  test("a bad argument is an error at the bot's line, and the gold is kept", async () => {
    const message = `${prefix}move() expects North or East or South or West, and got "up"`;
    expect(await play({ [file]: `${EARN}; harvest()\nmove("up")\nharvest()` })).toMatchObject([
      {
        score: 32,
        ticks: 601,
        reason: "error",
        fault: { kind: "error", message, file, line: 2, fatal: false },
      },
    ]);
    expect(await play({ [file]: caught })).toMatchObject([{ log: "true 1\n", fault: null }]);
  });
});

test("a run ends at the tick limit, whatever the bot catches, and the next starts afresh", async () => {
  const source = "while True:\n  try: move(East)\n  except BaseException: pass";
  const runs = await play({ "bot.py": source }, { gamesPerMatch: 2, options: { ticks: 1100 } });
  expect(runs).toMatchObject(Array(2).fill({ ticks: 1000, reason: "ticks", fault: null }));
});

test("a run that calls now and then ends at its CPU limit", async () => {
  const source = "for (;;) { const end = Date.now() + 50; while (Date.now() < end); random(); }";
  expect(await play(source, { options: { cpuSeconds: 1 } })).toMatchObject([{ reason: "time", fault: null }]);
});

test("Python may recurse through the largest maze, and its own modules see the calls", async () => {
  const files = {
    "bot.py": "import deep\nquick_print(deep.dive(32 * 32 + 100))",
    "deep.py": "def dive(n):\n  return dive(n - 1) if n else get_world_size()",
  };
  expect(await play(files)).toMatchObject([{ log: "8\n", fault: null }]);
});

test.each([
  ["java", "Bot.java", "class Bot {}", "Maze takes no java, only javascript, typescript, python, lua."],
  ["javascript", "bot.js", "await move(East);", "bot.js:1: Calls are synchronous, and need no await"],
])("a bot in %s that can't play is told why", async (language, entry, text, message) => {
  const source = { language, entry, files: new Map([[entry, Buffer.from(text)]]) };
  expect(await buildBot(game, source)).toMatchObject({ problem: { message } });
});

test("importing an editor's stubs changes nothing", async () => {
  for (const first of ["", "from __builtins__ import *", "from __builtins__ import plant, Entities"])
    expect(await play({ "bot.py": `${first}\n${EARN}; harvest()` })).toMatchObject([
      { score: 32, ticks: 600, reason: "returned", fault: null },
    ]);
});

test.each(["bot.js", "bot.py", "bot.lua"])(
  "%s is told that the original game has a call that we lack",
  async (file) => {
    const [{ fault }] = await play({ [file]: "spawn_drone()" });
    expect(fault).toMatchObject({
      file,
      line: 1,
      message: expect.stringMatching(/spawn_drone.*original game/),
    });
  },
);
