import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { BotProcess, languages } from "@hilltop/sandbox";
import { isLeftOut, lacks, programOf } from "@hilltop/sandbox/testing";
import { describe, expect, onTestFinished, test } from "vitest";
import { buildBot } from "./build.ts";
import { playMatch } from "./match.ts";
import { botOf, DROP, game, oversubscribeCores, STEP, settings } from "./testing.ts";

const kit = new URL("kit/", game.folder);
const [cat, catcher] = [await botOf(STEP), await botOf(DROP)];
const play = (players) =>
  playMatch({ game, players, settings: { ...settings, gamesPerMatch: 2 }, seed: "languages" });

// One cat in every language: it takes the first free step, starting one further round the list each move.
const typescript = `let turn: number = 0;
export function takeTurn(field) {
  for (let k = ++turn; ; k++) if (field.isValidMove(field.STEPS[k % 6])) return field.STEPS[k % 6];
}`;

const c = (language) => String.raw`#include <${language === "c" ? "stdio.h" : "cstdio"}>
#include <string.h>
int main(void) {
  int steps[6][2] = {{-1, 1}, {0, 1}, {-1, 0}, {1, 0}, {0, -1}, {1, -1}}, turn = 0;
  char cells[122];
  for (scanf("%*s %*d"); scanf("%121s", cells) == 1;) {
    int cat = strchr(cells, 'C') - cells, k = ++turn % 6;
    while (cells[(cat / 11 + steps[k][0] + 11) % 11 * 11 + (cat + steps[k][1] + 11) % 11] != '.') k = (k + 1) % 6;
    printf("%d %d\n", steps[k][0], steps[k][1]);
  }
}`;

const CATS = {
  javascript: {
    "bot.mjs": `import { createInterface } from "node:readline";
      const steps = [[-1, 1], [0, 1], [-1, 0], [1, 0], [0, -1], [1, -1]];
      let turn = 0;
      for await (const cells of createInterface({ input: process.stdin })) {
        if (cells.length < 121) continue;
        const cat = cells.indexOf("C");
        const isFree = ([di, dj]) => cells[((Math.floor(cat / 11) + di + 11) % 11) * 11 + ((cat + dj + 11) % 11)] === ".";
        let k = ++turn;
        while (!isFree(steps[k % 6])) k++;
        console.log(...steps[k % 6]);
      }`,
  },
  typescript: { "bot.ts": typescript },
  python: {
    "bot.py": `turn = 0
def take_turn(field):
    global turn
    turn += 1
    return next(field.STEPS[k % 6] for k in range(turn, turn + 6) if field.is_valid_move(field.STEPS[k % 6]))`,
  },
  lua: {
    "bot.lua": `local turn = 0
      function take_turn(field)
        turn = turn + 1
        for k = turn, turn + 5 do
          if field:is_valid_move(field.STEPS[k % 6 + 1]) then return field.STEPS[k % 6 + 1] end
        end
      end`,
  },
  java: {
    "Turning.java": `package players;
      import main.Field;
      public class Turning implements Cat {
        static int[][] steps = {{-1, 1}, {0, 1}, {-1, 0}, {1, 0}, {0, -1}, {1, -1}};
        static int turn;
        public String getName() { return "Turning"; }
        public int[] takeTurn(Field f) {
          for (int k = ++turn; ; k++) if (f.isValidMove(steps[k % 6])) return steps[k % 6];
        }
      }`,
  },
  c: { "bot.c": c("c") },
  cpp: { "bot.cpp": c("cpp") },
  rust: {
    "bot.rs": `fn main() {
      let steps = [(-1, 1), (0, 1), (-1, 0), (1, 0), (0, -1), (1, -1)];
      for (turn, line) in std::io::stdin().lines().enumerate().skip(1) {
        let cells = line.unwrap();
        let cat = cells.find('C').unwrap() as i32;
        let is_free = |(di, dj): &&(i32, i32)| cells.as_bytes()[((cat / 11 + di + 11) % 11 * 11 + (cat + dj + 11) % 11) as usize] == b'.';
        let (di, dj) = steps.iter().cycle().skip(turn).find(is_free).unwrap();
        println!("{} {}", di, dj);
      }
    }`,
  },
};

const movesOf = (games) =>
  games.map(({ replay, seats }) => ({ moves: replay.moves, faults: seats.map(({ fault }) => fault) }));
const expected = movesOf(await play([await programOf(CATS.typescript, kit), catcher]));

function starter(language, role) {
  const folder = new URL(`starters/${language}/${role}/`, game.folder);
  return programOf(
    Object.fromEntries(
      readdirSync(folder).map((name) => [name, readFileSync(new URL(name, folder), "utf8")]),
    ),
    kit,
    { language },
  );
}

/** Its starter is a C program and a Makefile, for the entrant to build. */
async function executableStarter(role) {
  const folder = mkdtempSync(join(tmpdir(), "hilltop-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  cpSync(new URL(`starters/executable/${role}/`, game.folder), folder, { recursive: true });
  execFileSync("make", { cwd: folder });
  const files = new Map([["bot", readFileSync(join(folder, "bot"))]]);
  return (await buildBot(game, { language: "executable", entry: "bot", files })).program;
}

test("the strategy plays whole games, unlike a simpler one", async () => {
  expect(expected).toMatchObject([{ faults: [null, null] }, { faults: [null, null] }]);
  expect(movesOf(await play([cat, catcher]))).not.toEqual(expected);
});

for (const [language, files] of Object.entries(CATS)) {
  describe.skipIf(await lacks(language))(language, () => {
    test("one strategy plays the same moves", async () => {
      expect(movesOf(await play([await programOf(files, kit), catcher]))).toEqual(expected);
    });

    test("the starters play on cold runners without a fault, and follow the seed", async () => {
      const players = await Promise.all([starter(language, "cat"), starter(language, "catcher")]);
      const games = movesOf(await play(players));
      expect(games).toMatchObject([{ faults: [null, null] }, { faults: [null, null] }]);
      expect(movesOf(await play(players))).toEqual(games);
    });
  });
}

for (const language of ["c", "cpp", "python"]) {
  test.skipIf(await lacks(`${language}:native`))(`native ${language} plays the same moves`, async () => {
    expect(
      movesOf(await play([await programOf(CATS[language], kit, { runtime: "native" }), catcher])),
    ).toEqual(expected);
  });
}

// The starters of the native languages play that strategy, and their catchers put a bucket where such a cat would go.
const trailing = await botOf(`const [i, j] = field.findCat();
  for (let k = turn; ; k++) if (field.isValidMove(field.STEPS[k % 6])) return [(i + field.STEPS[k % 6][0] + 11) % 11, (j + field.STEPS[k % 6][1] + 11) % 11];`);
const expectedOfCatcher = movesOf(await play([cat, trailing]));

for (const { id } of languages.filter(({ isNative }) => isNative)) {
  test.skipIf(await lacks(id))(`the starters in ${id} play the same moves`, async () => {
    const load = (role) => (id === "executable" ? executableStarter(role) : starter(id, role));
    expect(movesOf(await play([await load("cat"), catcher]))).toEqual(expected);
    expect(movesOf(await play([cat, await load("catcher")]))).toEqual(expectedOfCatcher);
  });
}

for (const { id, sample, extensions } of languages.filter(
  ({ id, isNative, extensions }) => isNative && extensions[0] && !isLeftOut(id),
)) {
  test.skipIf(await lacks(id))(
    `a program in ${id} can be started for each move, and logs nothing`,
    async () => {
      const bot = new BotProcess(
        await programOf({ [`Sample${extensions[0]}`]: sample }, kit, { language: id }),
        settings,
      );
      onTestFinished(() => bot.close());
      await bot.newGame("seed");
      const turn = { input: JSON.stringify({ args: [], stdin: "0\n" }), isStart: true, cpuMs: 5000 };
      expect([await bot.turn(turn), await bot.turn(turn), bot.log]).toMatchObject([
        { answer: "1" },
        { answer: "1" },
        "",
      ]);
    },
  );
}

test.skipIf(await lacks("c:native"))(
  "a native bot near a limit of 20 ms has no timeout on a crowded machine",
  async () => {
    const source = CATS.c["bot.c"]
      .replace("#include <string.h>", "#include <string.h>\n#include <time.h>")
      .replace("int cat =", "for (clock_t end = clock() + 14000; clock() < end;);\n int cat =");
    const bot = new BotProcess(await programOf({ "bot.c": source }, kit, { runtime: "native" }), settings);
    onTestFinished(() => bot.close());
    onTestFinished(oversubscribeCores());
    await bot.newGame("seed");
    const board = `C${".".repeat(120)}\n`;
    expect(await bot.turn({ input: `cat 11\n${board}`, cpuMs: 2000 })).toHaveProperty("answer");
    // Without a referee there is no second chance after a timeout, so every single move is in time.
    for (let move = 0; move < 50; move++)
      expect(await bot.turn({ input: board, cpuMs: 20, freeSleepMs: 0 })).toHaveProperty("answer");
  },
);
