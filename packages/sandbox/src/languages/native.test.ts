import { describe, expect, test } from "vitest";
import { makeArtefact, parseArtefact } from "../runtimes/process/artefact.ts";
import { NATIVE, start } from "../runtimes/process/testing.ts";
import { buildFiles, lacks, programOf } from "../testing.ts";

test.skipIf(await lacks("cpp:native"))(
  "C++ has exceptions, threads and timers, and forgives a missing return",
  async () => {
    const source = `#include <csignal>
    #include <iostream>
    #include <thread>
    #include <sys/time.h>
    volatile int rang, done;
    __attribute__((noinline)) bool work() { done = 1; }
    int main() {
      signal(SIGALRM, [](int) { rang = 1; });
      itimerval soon{{0, 0}, {0, 1000}};
      setitimer(ITIMER_REAL, &soon, nullptr);
      std::thread([] { work(); }).join();
      while (!rang);
      try { throw done; } catch (int n) { std::cout << n << "\\n"; }
      throw std::runtime_error("lost");
    }`;
    const { ask } = await start(await programOf({ "bot.cpp": source }, undefined, NATIVE));
    expect(await ask("")).toMatchObject({ answer: "1" });
    expect((await ask("")).fault.message).toMatch(/runtime_error.*lost/);
  },
);

describe.skipIf(await lacks("python:native"))("native Python", () => {
  const python = (source) => programOf({ "bot.py": source }, undefined, NATIVE);

  test("draws from the game's seed, in random and in NumPy, and may return NumPy's values", async () => {
    const program = await python(`import random, numpy
def take_turn(view):
    print("to the log")
    return [random.random(), random.Random().random(), numpy.random.rand(1), numpy.random.default_rng().integers(2**40)]`);
    expect(program.needs).toEqual(["python:native", "python:native/numpy"]);
    const draw = async (seed) => JSON.parse((await (await start(program, seed)).ask("null")).answer).flat();
    const [first, other] = [await draw("a"), await draw("b")];
    expect(await draw("a")).toEqual(first);
    for (const [index, value] of first.entries()) expect(value).not.toBe(other[index]);
  });

  test("gives an error's line, with the entrant's own frames", async () => {
    const { ask } = await start(await python("def take_turn(view):\n    return view[1]"));
    expect((await ask("[]")).fault).toEqual({
      kind: "error",
      message: "IndexError: list index out of range",
      file: "bot.py",
      line: 2,
      stack: expect.not.stringContaining("hilltop"),
    });
  });

  test.each(["isolate", "native"])(
    "that prints a traceback and goes silent shows it (%s)",
    async (runtime) => {
      const source =
        "import traceback\nwhile True:\n    try: int(input())\n    except ValueError: traceback.print_exc()";
      const { ask } = await start(await programOf({ "bot.py": source }, undefined, { runtime }));
      expect((await ask("x", 1000, { freeSleepMs: 0 })).fault).toMatchObject({
        message: expect.stringMatching(/^Gave no answer after this error: ValueError/),
        file: "bot.py",
        line: 3,
      });
    },
  );

  test("that reads its input to the end is told that there is none", async () => {
    const { ask } = await start(await python("import sys\nprint(sys.stdin.read())"));
    expect((await ask("x", 1000, { freeSleepMs: 0 })).fault.message).toContain("don't read to its end");
  });

  test("names a missing package at the build, with those that are there", async () => {
    const { problem } = await buildFiles({ "bot.py": "import os\nimport nowhere" }, undefined, NATIVE);
    expect(problem.message).toMatch(/^bot.py:2: The package nowhere is missing. There is: .*numpy/);
  });
});

test.skipIf(await lacks("ocaml"))(
  "a bot that another toolchain built is built again from its source",
  async () => {
    const program = await programOf({ "bot.ml": 'let () = print_endline "7"' });
    const { files, ...rest } = parseArtefact(program.artefact);
    const stale = new Map(files).set(".hilltop/built/bot", Buffer.from("useless"));
    const artefact = makeArtefact({ ...rest, builtWith: "x64 3.12", files: stale });
    expect(await (await start({ ...program, artefact })).ask("")).toMatchObject({ answer: "7" });
  },
);

describe.skipIf(await lacks("haskell"))("a Haskell build runs none of the upload's code", () => {
  test.each([
    ["Template Haskell", "{-# LANGUAGE TemplateHaskell #-}\nmain = print $([| 1 |])"],
    [
      "a file's own flags",
      "{-# LANGUAGE TemplateHaskell #-}\n{-# OPTIONS_GHC -fno-external-interpreter #-}\nmain = print $([| 1 |])",
    ],
  ])("by %s", async (_, source) => {
    expect(await buildFiles({ "Bot.hs": source })).toHaveProperty("problem");
  });
});

// biome-ignore format: a language a line
const MISTAKES = [
  ["go", "bot.go", "package main\nfunc main() { oops }", "package main\nfunc main() { panic(\"oops\") }"],
  ["csharp", "Bot.cs", "class Bot {\n static void Main() { oops(); } }", "class Bot {\n static void Main() { throw new System.Exception(\"oops\"); } }"],
  ["ocaml", "bot.ml", "\nlet () = oops", "\nlet () = print_int (raise (Failure \"oops\"))"],
  ["ruby", "bot.rb", "\nend oops", "\nraise 'oops'"],
  ["php", "bot.php", "<?php\n1 oops", "<?php\noops();"],
  ["python2", "bot.py", "\nprint oops oops", "\nraise Exception('oops')"],
  ...(process.env.TEST_ALL_LANGUAGES ? [
    ["haskell", "Bot.hs", "\nmain = oops", "\nmain = error \"oops\""],
    ["kotlin", "Bot.kt", "\nfun main() = oops()", "\nfun main() { error(\"oops\") }"],
    ["scala", "Bot.scala", "object Bot extends App {\n oops }", "object Bot extends App {\n sys.error(\"oops\") }"],
  ] : []),
];

for (const [language, file, unbuildable, failing] of MISTAKES) {
  test.skipIf(await lacks(language))(`a mistake in ${language} is shown at its line`, async () => {
    const { problem } = await buildFiles({ [file]: unbuildable }, undefined, { language });
    expect(problem).toMatchObject({ file, line: 2, message: expect.stringMatching(`^${file}:2: \\S`) });
    const { ask } = await start(await programOf({ [file]: failing }, undefined, { language }));
    expect((await ask("")).fault).toMatchObject({ file, line: 2, message: expect.stringContaining("oops") });
  });
}

test.for([
  ["csharp", { "Bot.cs": "using System.Data;\nclass Bot { static void Main() {} }" }],
  [
    "java",
    {
      "Bot.java": "class Bot { public static void main(String[] a) {} }",
      "Old.java": "class Old { void main() { oops(); } }",
    },
  ],
])("what a %s repository has and its bot doesn't use is no obstacle", async ([language, files], { skip }) => {
  skip(await lacks(language));
  expect(await buildFiles(files)).toHaveProperty("program");
});

test.skipIf(await lacks("python2"))("Python 2 names a missing package at the build", async () => {
  const files = { "bot.py": "import os, brain", "brain.py": "\nfrom nowhere import thought" };
  const { problem } = await buildFiles(files, undefined, { language: "python2" });
  expect(problem.message).toBe("brain.py:2: The package nowhere is missing for Python 2.");
});
