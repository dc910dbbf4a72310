import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, expect, test } from "vitest";
import { BotProcess } from "../bot-process.ts";
import { build } from "../build.ts";

const folder = mkdtempSync(join(tmpdir(), "hilltop-test-"));
afterAll(() => rmSync(folder, { recursive: true }));
const KITS = {
  "kit.ts": `export const wrapBot = (entry) => (view) => {
    Object.assign(globalThis, view);
    return typeof entry === "function" ? entry(view.a, view.b) : entry.run(view.a, view.b);
  };`,
  "kit.py": `import sys, types
sys.modules["controller"] = types.SimpleNamespace(Base=object)
def wrap_bot(module):
    [kind] = [value for value in vars(module).values() if hasattr(value, "select")]
    bot = kind(10)
    return lambda view: bot.select(view["a"], view["b"])`,
  "kit.lua":
    "return { wrap_bot = function(module) return function(view) return module.choose(view.a, view.b) end end }",
};
for (const [name, text] of Object.entries(KITS)) writeFileSync(join(folder, name), text);

async function answerOf(language, source) {
  const built = await build(
    { language, entry: "bot", files: new Map([["bot", Buffer.from(source)]]) },
    pathToFileURL(folder),
  );
  if (built.problem) return built.problem;
  const bot = new BotProcess(built.program, { memoryMb: 128 });
  await bot.newGame("seed");
  const result = await bot.turn({ input: '{"a":3,"b":4}', cpuMs: 5000 }).finally(() => bot.close());
  return result.fault ?? result.answer;
}

// biome-ignore format: a case a line
test.each([
  ["a bare function", "function(a, b) { return a + b; }"],
  ["one with a semicolon and comments", "// Adds.\nfunction (a, b) {\n  sum = a + b;\n  return sum;\n}; // Done.\n"],
  ["one with a helper after it", "function (a, b) { return add(a, b); }\nfunction add(a, b) { return a + b; }"],
  ["an arrow", "(a, b) => a + b"],
  ["a named function after its helper", "var zero = 0;\nfunction add(a, b) { return a + b; }\nfunction Adder(a, b) { return add(a, b) + zero; }"],
  ["a function after one that it no longer uses", "function show(a) { return a; }\nfunction Adder(a, b) { var sum = a + b; return sum; }"],
  ["a takeTurn with the contest's own parameters", "function takeTurn(a, b) { return a + b; }"],
  ["a function in a variable", "var adder = function (a, b) { return a + b; };"],
  ["an object", '{ name: "Adder", run: function (a, b) { return a + b; } }'],
  ["a function's body", "var sum = a + b;\nif (sum) return sum;\nreturn 0;"],
  ["an export", "module.exports = function (a, b) { return a + b; };"],
  ["an ordinary bot", "function takeTurn(view) { return view.a + view.b; }"],
])("wrapBot plays %s", async (_name, source) => {
  expect(await answerOf("javascript", source)).toBe("7");
});

test.each([
  ["function (a, b) {\n  return a.no.such;\n}", { kind: "error", line: 2 }],
  ["function (a, b) {\n  return a +;\n}", { line: 2, message: 'bot:2: Unexpected ";"' }],
])("a mistake in a bare function is reported at its line", async (source, expected) => {
  expect(await answerOf("javascript", source)).toMatchObject(expected);
});

const CLASS =
  "class Adder:\n    def __init__(self, index): self.index = index\n    def select(self, a, b): return self.index + a + b";

test.each([
  ["python", CLASS, "17"],
  ["python", `from controller import Base\n${CLASS.replace("Adder", "Adder(Base)")}`, "17"],
  ["python", "def take_turn(view): return view['a']", "3"],
  ["python", `${CLASS}\n    def pause(self): input()`, "17"],
  ["python", `${CLASS}\ndef take_turn(a, b): return 0`, "17"],
  ["lua", "function take_turn(a, b) return a + b end\nreturn { choose = take_turn }", "7"],
  ["lua", "function choose(a, b) return a + b end", "7"],
  ["lua", "return { choose = function(a, b) return a * b end }", "12"],
  ["lua", "function take_turn(view) return view.a end", "3"],
])("wrap_bot plays the %s entry %j", async (language, source, answer) => {
  expect(await answerOf(language, source)).toBe(answer);
});

test("an error that only the kit's code is behind says so", async () => {
  expect((await answerOf("python", "class Idle: pass")).message).toMatch(/^ValueError.*kit\.py, line 4\)$/);
});
