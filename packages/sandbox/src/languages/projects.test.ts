import { expect, test } from "vitest";
import { BotProcess } from "../bot-process.ts";
import { buildFiles, isLeftOut, lacks } from "../testing.ts";
import { mono } from "./csharp/mono.ts";

/** The first answer, or else what went wrong in the build or the turn. */
async function outcomeOf({ program, problem }) {
  if (problem) return problem.message;
  const bot = new BotProcess(program, { memoryMb: 128 });
  await bot.newGame("seed");
  const result = await bot.turn({ input: "0\n", cpuMs: 10_000 }).finally(() => bot.close());
  return result.answer ?? result.fault.message;
}

const manifest = (name, rest = "") =>
  `[package]\nname = "${name}"\nversion = "0.1.0"\nedition = "2021"\n${rest}`;
const c = (body) => ({
  "bot.c": `#include <stdio.h>\n#include <stdlib.h>\nint deep(int n) { volatile char pad[200]; pad[0] = 1; return n ? deep(n - 1) + pad[0] : 0; }\n${body}`,
});

const CASES = [
  [
    "java",
    "a test that doesn't compile",
    {
      "Bot.java": "public class Bot { public static void main(String[] a) { Say.it(); } }",
      "Say.java": "class Say { static void it() { System.out.println(1); } }",
      "BotTest.java": "import org.junit.Test; class BotTest { Bot bot; }",
    },
    "^1$",
  ],
  [
    "java",
    "a needed file that doesn't",
    {
      "Bot.java": "public class Bot { public static void main(String[] a) { Say.it(); } }",
      "ATest.java": "class ATest { Gone gone; }",
      "Say.java": "class Say { static void it() { return 1; } }",
    },
    "^Say.java:1",
  ],
  [
    "go",
    "a newer go.mod",
    {
      "main.go": 'package main\nimport "fmt"\nfunc main() { fmt.Println(1) }',
      "go.mod": "module bot\n\ngo 1.99.3\n\ntoolchain go1.99.4\n",
    },
    "^1$",
  ],
  [
    "go",
    "a seed for the global generator",
    {
      "main.go":
        'package main\nimport ("fmt"; "math/rand")\nfunc main() { rand.Seed(7); fmt.Println(rand.Int() == rand.New(rand.NewSource(7)).Int()) }',
      "go.mod": "module bot\n\ngo 1.24\n",
    },
    "^true$",
  ],
  [
    "kotlin",
    "a test that doesn't compile",
    {
      "Bot.kt": "fun main() = println(one())",
      "Numbers.kt": "fun one() = 1",
      "BotTest.kt": "import org.junit.Test\nclass BotTest { @Test fun plays() = main() }",
    },
    "^1$",
  ],
  [
    "scala",
    "a test that doesn't compile",
    {
      "Bot.scala": "object Bot { def main(args: Array[String]): Unit = println(Numbers.one) }",
      "Numbers.scala": "object Numbers { val one = 1 }",
      "BotTest.scala": "class BotTest extends munit.FunSuite",
    },
    "^1$",
  ],
  [
    "haskell",
    "source folders",
    {
      "Main.hs": "import One\nmain = print one",
      "logic/One.hs": "module One where\none = 1 :: Int",
      "bot.cabal": "executable bot\n  hs-source-dirs:\n    .\n    logic\n  main-is: Main.hs\n",
    },
    "^1$",
  ],
  [
    "csharp",
    "today's project, with a broken file",
    {
      "Program.cs": "Console.WriteLine(new Pair(1, 0).A + Enumerable.Empty<int>().Sum());",
      "Pair.cs": "record Pair(int A, int B);",
      "Check.cs": "using Xunit; class Check {}",
    },
    "^1$",
  ],
  [
    "csharp",
    "a package",
    { "Bot.cs": "using Newtonsoft.Json; class Bot { static void Main() {} }" },
    "no NuGet packages",
  ],
  [
    "rust:native",
    "the host's crate and a vendored one",
    {
      "src/main.rs":
        'use rand::Rng; fn main() { println!("{}", rand::thread_rng().gen_range(one::ONE..2)); }',
      "Cargo.toml": manifest("bot", '[dependencies]\nrand = "0.8"\none = "0.1"'),
      "vendor/one/Cargo.toml": manifest("one"),
      "vendor/one/src/lib.rs": "pub const ONE: u8 = 1;",
    },
    "^1$",
  ],
  [
    "rust:native",
    "a missing crate",
    { "src/main.rs": "fn main() {}", "Cargo.toml": manifest("bot", '[dependencies]\nnowhere = "1"') },
    "crate nowhere is not.*rand",
  ],
  [
    "rust:native",
    "a build script",
    {
      "src/main.rs": "fn main() {}",
      "Cargo.toml": manifest("bot", 'build = "x.rs"'),
      "x.rs": "fn main() { loop {} }",
    },
    "bot would run in the build",
  ],
  [
    "rust:native",
    "its own library under the host's macro",
    {
      "src/main.rs": "fn main() {}",
      "Cargo.toml": manifest(
        "bot",
        '[dependencies]\nserde_derive = "1"\n[patch.crates-io]\nunicode-ident = { path = "own" }',
      ),
      "own/Cargo.toml": '[package]\nname = "unicode-ident"\nversion = "1.0.99"',
      "own/src/lib.rs": "",
    },
    "unicode-ident would run in the build",
  ],
  ["c:native", "a deep stack", c('int main() { printf("%d\\n", deep(300000)); }'), "^300000$"],
  ["c:native", "an endless one", c("int main() { return deep(-1); }"), "stack overflowed"],
  ["c:native", "an abort", c("int main() { abort(); }"), "^The program aborted"],
  ["c:native", "exit code 137", c("int main() { exit(137); }"), "exit code 137"],
  [
    "c:native",
    "a huge array",
    c("char a[3000000000], b[3000000000]; int main() { return a[rand()]++ + b[rand()]++; }"),
    "global arrays are too large",
  ],
  ...["cpp", "cpp:native"].map((key) => [
    key,
    "an error in a header",
    { "bot.cpp": "#include <algorithm>\nstruct S {} s[2];\nint main() { std::sort(s, s + 2); }" },
    "^bot.cpp:3: ",
  ]),
  [
    "ruby",
    "a deep stack",
    { "bot.rb": "def deep(n) = n == 0 ? 0 : deep(n - 1) + 1\nputs deep(200_000)" },
    "^200000$",
  ],
  [
    "ocaml",
    "a deep stack",
    {
      "bot.ml": "let rec deep n = if n = 0 then 0 else deep (n - 1) + 1\nlet () = print_int (deep 2_000_000)",
    },
    "^2000000$",
  ],
  [
    "python:native",
    "multiprocessing",
    { "bot.py": "import multiprocessing\ninput()\nmultiprocessing.Pool(2)" },
    "can't start processes",
  ],
];

for (const [key, what, files, expected] of CASES) {
  test.skipIf(isLeftOut(key) || (await lacks(key)))(`${key}: ${what}`, async () => {
    const changes = key.endsWith(":native") ? { runtime: "native" } : {};
    expect(await outcomeOf(await buildFiles(files, undefined, changes))).toMatch(new RegExp(expected));
  });
}

test.skipIf(await lacks("csharp"))("a bot that was built for Mono plays on", async () => {
  const files = new Map([
    [
      "Bot.cs",
      Buffer.from(
        'class Bot { static void Main() { System.Console.WriteLine(System.Type.GetType("Mono.Runtime")); } }',
      ),
    ],
  ]);
  expect(await outcomeOf(await mono.build({ language: "csharp", entry: "Bot.cs", files }))).toBe(
    "Mono.Runtime",
  );
});
