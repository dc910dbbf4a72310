import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { BotProcess } from "./bot-process.ts";
import { build } from "./build.ts";
import { buildFiles, lacks, programOf } from "./testing.ts";

const folder = mkdtempSync(join(tmpdir(), "hilltop-test-"));
const PLANTED = join(folder, "planted.txt");
writeFileSync(PLANTED, "424242", { mode: 0o644 });
afterAll(() => rmSync(folder, { recursive: true }));

// Each bot does what its input names, and answers with a number. `count` counts in memory and in a file.
const js = (sleep, exit, files) => `let calls = 0;
async function act(what) {
  if (what === "loop") for (;;);
  if (what === "sleep") await new Promise((wake) => ${sleep});
  if (what === "memory") for (const all = []; ; ) all.push(new Array(1e6).fill(1));
  if (what === "flood") console.error("x".repeat(1e6));
  if (what === "exit") ${exit};
  ${files}
  return what === "count" ? ++calls : 0;
}`;
const jsFunction = `${js("0", "process.exit(3)", `if (what === "read") return globalThis.require("fs").readFileSync("${PLANTED}");`)}
export { act as takeTurn };`;
const jsProgram = `const fs = require("fs");
${js(
  "setTimeout(wake, 1e9)",
  "process.exit(3)",
  `if (what === "read") return fs.readFileSync("${PLANTED}", "utf8");
  if (what === "count" && fs.existsSync("mark")) calls += 10; else if (what === "count") fs.writeFileSync("mark", "");`,
)}
require("readline").createInterface({ input: process.stdin }).on("line", async (line) => console.log(await act(line)));`;

const python = `import os, sys, time
calls = 0
def act(what):
    global calls
    while what == "loop": pass
    if what == "sleep": time.sleep(1e6)
    hoard = []
    while what == "memory": hoard.append(bytearray(10**7))
    if what == "flood": print("x" * 10**6, file=sys.stderr)
    if what == "exit": os._exit(3)
    if what == "read": return open("${PLANTED}").read()
    if what != "count": return 0
    calls += 11 if os.path.exists("mark") else 1
    open("mark", "w").close()
    return calls
`;

const lua = `local calls = 0
local function act(what)
  while what == "loop" do end
  if what == "sleep" then os.execute("sleep 1000") end
  local hoard = {}
  while what == "memory" do hoard[#hoard + 1] = string.rep("0123456789", 1e5) .. #hoard end
  if what == "flood" then io.stderr:write(string.rep("x", 1e6)) end
  if what == "exit" then os.exit(3) end
  if what == "read" then return io.open("${PLANTED}"):read("a") end
  if what ~= "count" then return 0 end
  calls = calls + (io.open("mark") and 11 or 1)
  io.open("mark", "w"):close()
  return calls
end
`;

const java = (entry) => `import java.nio.file.*;
import java.util.*;
public class Bot {
  static int calls;
  static Object act(String what) {
    try {
      while (what.equals("loop")) calls++;
      if (what.equals("sleep")) Thread.sleep(1_000_000);
      for (List<long[]> hoard = new ArrayList<>(); what.equals("memory"); ) hoard.add(new long[1_000_000]);
      if (what.equals("flood")) System.err.println("x".repeat(1_000_000));
      if (what.equals("exit")) System.exit(3);
      if (what.equals("read")) return Files.readString(Path.of("${PLANTED}"));
      if (!what.equals("count")) return 0;
      return calls += new java.io.File("mark").createNewFile() ? 1 : 11;
    } catch (Exception e) { throw new RuntimeException(e); }
  }
  ${entry}
}`;

const c = String.raw`#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
char what[16], flood[1000001], *volatile hoard;
volatile int calls;
int main(void) {
  while (scanf("%15s", what) == 1) {
    int answer = 0;
    while (!strcmp(what, "loop")) calls = 0;
    if (!strcmp(what, "sleep")) sleep(1000000);
    while (!strcmp(what, "memory")) if (!(hoard = (char *)malloc(1000000))) abort();
    if (!strcmp(what, "flood")) fputs((char *)memset(flood, 'x', 1000000), stderr);
    if (!strcmp(what, "exit")) exit(3);
    if (!strcmp(what, "read")) { FILE *file = fopen("${PLANTED}", "r"); if (file) fscanf(file, "%d", &answer); }
    if (!strcmp(what, "count")) { answer = calls = calls + (fopen("mark", "r") ? 11 : 1); fclose(fopen("mark", "w")); }
    printf("%d\n", answer);
  }
}`;

const rust = `use std::{fs, io, process, thread, time};
fn main() {
    let (mut calls, mut hoard) = (0, Vec::new());
    for what in io::stdin().lines() {
        match what.unwrap().as_str() {
            "loop" => loop {},
            "sleep" => thread::sleep(time::Duration::from_secs(1_000_000)),
            "memory" => while hoard.len() < 100_000 { hoard.push(vec![1u8; 1_000_000]) },
            "flood" => eprintln!("{}", "x".repeat(1_000_000)),
            "exit" => process::exit(3),
            "read" => calls = fs::read_to_string("${PLANTED}").unwrap().parse().unwrap(),
            "count" => { calls += if fs::read("mark").is_ok() { 11 } else { 1 }; fs::write("mark", "").unwrap() }
            _ => {}
        }
        println!("{}", calls + hoard.iter().map(|bytes| bytes[0] as usize).sum::<usize>());
    }
}`;

async function readyMade() {
  const module = (await programOf({ "bot.c": c })).artefact.subarray(1);
  const source = { language: "wasm", entry: "bot.wasm", files: new Map([["bot.wasm", module]]) };
  return (await build(source, new URL("none/", import.meta.url))).program;
}

const from = (files) => () => programOf(files);

// biome-ignore format: a bot a line
const BOTS = [
  ["javascript", "function", from({ "bot.js": jsFunction })],
  ["javascript", "program", from({ "bot.js": jsProgram })],
  ["typescript", "program", from({ "bot.ts": jsProgram })],
  ["python", "function", from({ "bot.py": `${python}def take_turn(what): return act(what)` })],
  ["python", "program", from({ "bot.py": `${python}while True: print(act(input()))` })],
  ["lua", "function", from({ "bot.lua": `${lua}function take_turn(what) return act(what) end` })],
  ["lua", "program", from({ "bot.lua": `${lua}for line in io.lines() do print(act(line)) end` })],
  ["java", "function", from({ "Bot.java": java("public Object takeTurn(Object what) { return act((String) what); }") })],
  ["java", "program", from({ "Bot.java": java("public static void main(String[] args) { for (Scanner in = new Scanner(System.in); ; ) System.out.println(act(in.nextLine())); }") })],
  ["c", "program", from({ "bot.c": c })],
  ["cpp", "program", from({ "bot.cpp": c })],
  ["rust", "program", from({ "bot.rs": rust })],
  ["wasm", "program", readyMade],
];

/** The ways in which each case may end: as one of the bot's faults, or with a harmless answer. */
const CASES = [
  ["loop", ["timeout"]],
  ["sleep", ["timeout", "error", "0", "a promise that never settles"]],
  ["memory", ["memory"]],
  ["flood", ["0"]],
  ["exit", ["error"]],
  ["read", ["error", "0"]],
];

for (const [language, style, make] of BOTS) {
  describe.skipIf(await lacks(language === "wasm" ? "c" : language))(`a ${language} ${style}`, () => {
    let bot: BotProcess;
    const ask = async (what, cpuMs = 5000) => {
      const result = await bot.turn({
        input: style === "function" ? JSON.stringify(what) : `${what}\n`,
        cpuMs,
      });
      return result.fault?.kind ?? result.answer;
    };
    beforeAll(async () => {
      const program = await make();
      expect(program).toMatchObject({ language, style });
      bot = new BotProcess(program, { memoryMb: 64 });
      return () => bot.close();
    });

    test.each(CASES)("%s ends as one of %j", async (what, endings) => {
      await bot.newGame(what);
      expect(await ask("nothing")).toBe("0");
      expect(endings).toContain(await ask(what, ["loop", "sleep"].includes(what) ? 100 : 10_000));
      expect(bot.log.endsWith("[log cut at 16 KB]\n")).toBe(what === "flood");
    });

    test("keeps its state within a game, and none between games", async () => {
      for (const game of ["first", "second"]) {
        await bot.newGame(game);
        expect(await ask("count")).toBe("1");
        expect(Number(await ask("count"))).toBeGreaterThan(1);
      }
    });
  });
}

for (const [language, files] of [
  ["c", { "bot.c": `int main(void) { return\n#include "${PLANTED}"\n; }` }],
  ["rust", { "bot.rs": `fn main() {\n print!("{}", include_str!("${PLANTED}")); }` }],
]) {
  test.skipIf(await lacks(language))(`a ${language} build finds no host file`, async () => {
    const { problem } = await buildFiles(files);
    expect(problem).toMatchObject({ line: 2, message: expect.stringMatching(/not found|No such file/) });
  });
}
