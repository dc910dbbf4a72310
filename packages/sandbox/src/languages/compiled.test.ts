import { describe, expect, onTestFinished, test } from "vitest";
import { BotProcess } from "../bot-process.ts";
import { build } from "../build.ts";
import { buildFiles, lacks, programOf } from "../testing.ts";

async function answers(files, games) {
  const bot = new BotProcess(await programOf(files), { memoryMb: 64 });
  onTestFinished(() => bot.close());
  const results = [];
  for (const [seed, input] of games) {
    await bot.newGame(seed);
    const result = await bot.turn({ input: `${input}\n`, cpuMs: 5000 });
    results.push(result.fault ?? result.answer);
  }
  return results;
}

describe.skipIf(await lacks("cpp"))("C and C++", () => {
  test("several files, the standard library, a log file, seeded chance, and crashes", async () => {
    const files = {
      "MyBot.cc": `#include <bits/stdc++.h>
        #include "twice.h"
        int deep(int n) { volatile char pad[999]; pad[n % 9] = n; return n < 0 ? 0 : deep(n + 1) + pad[1]; }
        int main() {
          std::string what; std::cin >> what; srand(time(0));
          std::ofstream("debug.txt") << twice(21);
          try { if (what == "throw") return std::vector<int>().at(std::stoi("3")); } catch (const std::exception &) { return 0; }
          volatile int big[500000]; big[rand() % 500000] = fprintf(stderr, "%Lf", 1.5L);
          if (what == "new") return std::vector<char>(999'000'000, rand())[rand()];
          if (what == "deep") return deep(0);
          std::cout << std::ifstream("debug.txt").rdbuf() << ' ' << rand() << ' ' << std::random_device()() << '\\n';
        }`,
      "lib/-twice.c": '#ifdef __cplusplus\nextern "C"\n#endif\nint twice(int n) { return 2 * n; }',
      "include/twice.h": 'extern "C" int twice(int);',
      "other.cc": "int main() { return 1; }",
    };
    const inputs = [
      ["a", "go"],
      ["a", "go"],
      ["b", "go"],
      ["a", "throw"],
      ["a", "new"],
      ["a", "deep"],
    ];
    const [first, again, other, ...faults] = await answers(files, inputs);
    expect([first.split(" ")[0], again]).toEqual(["42", first]);
    expect(other.split(" ").filter((word) => first.split(" ").includes(word))).toEqual(["42"]);
    expect(faults).toMatchObject([
      { kind: "error", message: expect.stringContaining("exception was thrown") },
      { kind: "memory" },
      { kind: "error", stack: expect.stringContaining("deep") },
    ]);
  });

  test("C calls a void function of another file without declaring it", async () => {
    const files = {
      "MyBot.c": `static int twice(int n) { return 2 * n; }
        // We say
        int main(void) { if (0); else say(twice(21), 'N'); }`,
      "other.c": "void twice(void) {}",
      "say.c": '#include <stdio.h>\nvoid say(int n, char c) { printf("%d %c\\n", n, c); }',
    };
    expect(await answers(files, [["a", ""]])).toEqual(["42 N"]);
  });

  test.each([
    [
      "int main(void) {\n  return x;\n}",
      { message: "bot.c:2: use of undeclared identifier 'x'", line: 2, column: 10 },
    ],
    ["int f(void); int main(void) { return f(); }", { message: "undefined symbol: f" }],
    ["int f;", { message: "There is no function named main." }],
  ])("%j names its error", async (source, problem) => {
    expect(await buildFiles({ "bot.c": source })).toMatchObject({ problem });
  });
});

describe.skipIf(await lacks("rust"))("Rust", () => {
  test("a panic in a module has its message and line", async () => {
    const files = {
      "src/main.rs": "mod plan; fn main() { plan::make() }",
      "src/plan.rs": '\npub fn make() { panic!("no plan") }',
      "Cargo.toml": 'edition = "2024"',
    };
    expect(await answers(files, [["a", ""]])).toMatchObject([
      { kind: "error", message: "no plan", file: "src/plan.rs", line: 2 },
    ]);
  });
});

test.each([
  ["0061736d02", "not a valid WebAssembly module"],
  ["0061736d01000000", "doesn't export _start"],
  ["0061736d0100000001040160000002090103656e7601660000", "imports env.f"],
])("the module %s is refused with the reason", async (hex, reason) => {
  const source = { language: "wasm", entry: "a.wasm", files: new Map([["a.wasm", Buffer.from(hex, "hex")]]) };
  expect((await build(source, new URL("none/", import.meta.url))).problem.message).toContain(reason);
});
