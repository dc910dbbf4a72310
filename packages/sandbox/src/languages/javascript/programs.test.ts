import { expect, onTestFinished, test } from "vitest";
import { BotProcess } from "../../bot-process.ts";
import { programOf } from "../../testing.ts";

async function converse(files, inputs, lastLine?) {
  const bot = new BotProcess(await programOf(files), { memoryMb: 64 });
  onTestFinished(() => bot.close());
  await bot.newGame("seed");
  const replies = [];
  for (const input of inputs) {
    const result = await bot.turn({ input, lastLine, cpuMs: 5000 });
    replies.push(result.fault ?? result.answer);
  }
  return replies;
}

test("chunks of input, writeSync and flush, in several CommonJS files, with answers of several lines", async () => {
  const files = {
    "MyBot.js": 'if (require.main === module) require("./io").start((line) => line.toUpperCase());',
    "io.js": `var fs = require("fs");
      exports.start = function (reply) {
        process.stdin.resume();
        process.stdin.setEncoding("utf8");
        process.stdin.on("data", function (chunk) {
          chunk.trim().split("\\n").forEach(function (line) { fs.writeSync(process.stdout.fd, reply(line) + "\\n"); });
          process.stdout.flush();
        });
      };`,
    "io.test.js": 'require("chai"); not even valid',
  };
  expect(await converse(files, ["a\nb\ngo\n", "go\n"], "go")).toEqual(["A\nB\nGO", "GO"]);
});

test("questions lose no line, and files are readable and writable", async () => {
  const files = {
    "bot.js": `const fs = require("node:fs");
      const lines = require("readline").createInterface({ input: process.stdin, output: process.stdout });
      const next = () => new Promise((resolve) => lines.question("", resolve));
      const log = fs.createWriteStream("bot.log");
      (async () => { for (;;) {
        log.write((await next()) + (await next()));
        await new Promise((wake) => setTimeout(wake, 60000));
        process.stdout.write(fs.readFileSync(__dirname + "/data.txt") + fs.readFileSync("bot.log", "utf8") + "\\n");
      } })();`,
    "data.txt": "é",
  };
  expect(await converse(files, ["a\nb\n", "c\nd\n"])).toEqual(["éab", "éabcd"]);
});

test("readSync blocks for each turn", async () => {
  const source = `const bytes = Buffer.alloc(99);
    for (;;) console.log(bytes.toString("utf8", 0, require("fs").readSync(0, bytes)).trim());`;
  expect(await converse(source, ["猫\n", "b\n"])).toEqual(["猫", "b"]);
});

test.each([
  [
    'process.stdin.on("data", () => process.stdout.write("1 0"))',
    { kind: "timeout", message: expect.stringContaining("whole line") },
  ],
  ["process.stdin.resume()", { kind: "error", message: expect.stringContaining("The program ended") }],
  ['process.stdin.on("data", () => {\nnull.x })', { kind: "error", file: "bot.js", line: 2 }],
  [
    'process.stdin.on("data", () => { for (;;) process.stdout.write("x".repeat(999)) })',
    { message: expect.stringContaining("more than") },
  ],
])("%s is a fault that says what happened", async (source, fault) => {
  expect(await converse(source, ["a\n"])).toMatchObject([fault]);
});

test.each([
  ["const names = { a: 1, stdin: 2 }; export const takeTurn = () => names;", "function"],
  [
    'export function takeTurn() {} if (typeof process !== "undefined") process.stdin.on("data", takeTurn);',
    "function",
  ],
  ['const { stdin, stdout } = process; function takeTurn() {} stdin.on("data", takeTurn);', "program"],
  ['import { stdin } from "node:process"; stdin.on("data", () => {});', "program"],
])("%s is a %s", async (source, style) => {
  expect((await programOf(source)).style).toBe(style);
});
