import { fileURLToPath } from "node:url";
import { loadGames } from "@hilltop/games";
import { lacks, programOf } from "@hilltop/sandbox/testing";
import { expect, test } from "vitest";
import { playMatch } from "./match.ts";

const { games } = await loadGames(fileURLToPath(new URL("../../../examples", import.meta.url)));

/** Shows one program these views, and returns its answers, its fault and the time that the referee saw. */
async function ask(files, protocol, views, changes = {}) {
  const program = await programOf(files, undefined, { style: "program", ...changes });
  const seen = { answers: [], usedMs: 0 };
  const referee = async ({ seats: [seat] }) => {
    for (const view of views) seen.answers.push(await seat.ask(view, String));
    seen.usedMs = seat.usedMs;
    return { scores: [0] };
  };
  const game = {
    ...games.get("standoff"),
    seats: () => ["player"],
    protocol: { read: (text) => text, ...protocol },
    referee,
  };
  const settings = { ...game.defaults, gamesPerMatch: 1, moveCpuMs: 1000, options: {} };
  const [{ seats }] = await playMatch({ game, players: [program], settings, seed: "s" });
  return { ...seen, fault: seats[0].fault, turns: seats[0].turns };
}

/** Each adds its argument and all of its input to a file, and prints that file and a count of its own runs, with no line end. */
const C = `#include <stdio.h>
  int runs;
  int main(int n, char **args) { FILE *file = fopen("kept", "a"); fputs(args[1], file);
    for (int c; (c = getchar()) != EOF;) fputc(c, file);
    fclose(file); file = fopen("kept", "r");
    for (int c; (c = fgetc(file)) != EOF;) putchar(c);
    printf("%d", ++runs); return 7; }`;
const PYTHON = `import sys, json
json.runs = getattr(json, "runs", 0) + 1
with open("kept", "a") as file: file.write(sys.argv[1] + sys.stdin.read())
print(open("kept").read(), json.runs, sep="", end="")`;
const STARTED = [
  [
    "javascript",
    {
      "bot.js": `const fs = require("fs"); let input = ""; process.stdin.on("data", (text) => input += text).on("end", () => {
    fs.appendFileSync("kept", process.argv[2] + input); process.stdout.write(fs.readFileSync("kept", "utf8") + (globalThis.runs = (globalThis.runs ?? 0) + 1)); });`,
    },
  ],
  ["python", { "bot.py": PYTHON }],
  ["python:native", { "bot.py": PYTHON }],
  [
    "lua",
    {
      "bot.lua": `runs = (runs or 0) + 1 local file = io.open("kept", "a") file:write(arg[1], io.read("a")) file:close() io.write(io.open("kept"):read("a"), runs)`,
    },
  ],
  ["c", { "bot.c": C }],
  ["c:native", { "bot.c": C }],
  [
    "java",
    {
      "Bot.java": `import java.nio.file.*; public class Bot { static int runs; public static void main(String[] args) throws Exception {
    Path file = Path.of("kept"); Files.writeString(file, (Files.exists(file) ? Files.readString(file) : "") + args[0] + new String(System.in.readAllBytes()));
    System.out.print(Files.readString(file) + ++runs); } }`,
    },
  ],
];
const eachMove = (view) => ({ args: [view], stdin: "<\n" });

for (const [key, files] of STARTED) {
  test.skipIf(await lacks(key))(
    `${key} is started for each move, with its arguments, its input and its folder`,
    async () => {
      const runtime = key.endsWith(":native") ? "native" : "isolate";
      expect(await ask(files, { eachMove }, ["$(é) ;", "-b"], { runtime })).toMatchObject({
        fault: null,
        answers: ["$(é) ;<\n1", "$(é) ;<\n-b<\n1"],
      });
    },
  );
}

test.skipIf(await lacks("perl"))(
  "a started program gets empty arguments too, and its error and its loop are its faults",
  async () => {
    const perl = (code) => ask({ "bot.pl": code }, { eachMove }, [1, 2]);
    const echo = await ask({ "bot.pl": 'print join "|", @ARGV' }, { eachMove: (args) => ({ args }) }, [
      ["", "a,\n", ""],
    ]);
    expect(echo.answers).toEqual(["|a,\n|"]);
    expect((await perl('die "no"')).fault).toMatchObject({ kind: "error", message: "no" });
    expect((await perl("1 while 1")).fault.message).toBe("Used more than 2000 ms of CPU time for a move.");
  },
);

const LAST_WORDS = [
  ["perl", { "bot.pl": '<STDIN>; print "S";' }],
  ["python", { "bot.py": 'input(); print("S", end="")' }],
  [
    "java",
    { "Bot.java": 'public class Bot { public static void main(String[] args) { System.out.print("S"); } }' },
  ],
];
for (const [key, files] of LAST_WORDS) {
  test.skipIf(await lacks(key))(`${key}'s last answer needs no line end`, async () => {
    expect(await ask(files, { write: () => "go\n" }, [0, 0])).toMatchObject({
      answers: ["S"],
      fault: { kind: "error" },
    });
  });
}

const counted = { write: (count) => `${count}\n`, isComplete: (lines, count) => lines.length === count };
const COUNTERS = [
  [
    "javascript",
    {
      "bot.js":
        "for (;;) { const count = +readline(); for (let i = 0; i < count; i++) print('MOVE', i); printErr(count); }",
    },
  ],
  [
    "perl",
    {
      "bot.pl":
        'while ($count = <STDIN>) { die "a stray line" if $count !~ /\\d/; print "MOVE $_\\n" for 0 .. $count - 1 }',
    },
  ],
];
for (const [key, files] of COUNTERS) {
  test.skipIf(await lacks(key))(
    `${key} gives answers of as many lines as the referee expects, each as one move`,
    async () => {
      const { answers, turns, usedMs } = await ask(files, counted, [2, 0, 1], { style: "auto" });
      expect([answers, turns.length]).toEqual([["MOVE 0\nMOVE 1", "", "MOVE 0"], 3]);
      expect(usedMs).toBeCloseTo(
        turns.reduce((sum, { cpuMs }) => sum + cpuMs, 0),
        1,
      );
    },
  );
}

test("all the lines of an answer share one move's time", async () => {
  const chatty =
    "readline(); for (;;) { for (const end = performance.now() + 300; performance.now() < end; ); print('info'); }";
  expect((await ask(chatty, counted, [100])).fault).toMatchObject({
    kind: "timeout",
    message: expect.stringContaining("2000 ms"),
  });
});
