import { spawn } from "node:child_process";
import { availableParallelism } from "node:os";
import { afterAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { buildFiles } from "../../testing.ts";
import { botOf, CAT_KIT, CORNER_VIEW, firstTurn, turn } from "../testing.ts";

describe("a function", async () => {
  // Runs the code that it is shown, whose last line is an expression.
  const bot = await botOf({
    "bot.py": `# -*- coding: gbk -*-
import os, queue, random, sys, time
from lib import tools
def take_turn(view):
    code, _, last = view.rpartition("\\n")
    exec(code, globals())
    return eval(last)
WORD = "é"
if __name__ == "__main__":
    import broken`,
    "lib/__init__.py": "",
    "lib/tools.py": "import json\ndef fail():\n    json.loads('{')",
    "queue.py": "OWN = True",
    "data.txt": "é1",
    "broken.py": "this is ( not Python",
  });
  afterAll(() => bot.close());
  const run = (code, seed) => firstTurn(bot, code, seed);

  test.each([
    ["(1, [2.5, None], {'a': True})", '[1, [2.5, null], {"a": true}]'],
    ["[float('nan'), 2**60, {1: 2}, {3}]", "[float('nan'), (an integer beyond 2**53), {1: 2}, set {3}]"],
    ["(n for n in ())", "an object of type 'generator'"],
    ["WORD, open('data.txt').read(), queue.OWN", '["é", "é1", true]'],
    ["time.sleep(0.02)\ntime.gmtime().tm_year, time.clock() >= 0.02", "[2000, true]"],
    ["sys.setrecursionlimit(10**5)\ndef f(n): return n and f(n - 1) + 1\nf(50000)", "50000"],
    ["import hashlib, tempfile, uuid, zlib, threading\nlen(tempfile.mkdtemp()) > 0", "true"],
    ["len(bytearray(28 << 20))", `${28 << 20}`],
  ])("%j is %s", async (code, answer) => {
    expect(await run(code)).toMatchObject({ answer });
  });

  test("a traceback has the entrant's frames alone, and the log", async () => {
    const { fault } = await run("print('a', 1, end='')\ntools.fail()");
    expect(fault).toMatchObject({ kind: "error", file: "lib/tools.py", line: 3 });
    expect(fault.message).toMatch(/^json.decoder.JSONDecodeError: Expecting/);
    expect(fault.stack.match(/File .*/g)).toEqual([
      'File "bot.py", line 7, in take_turn',
      'File "lib/tools.py", line 3, in fail',
    ]);
    expect(bot.log).toBe("a 1");
  });

  test.each([
    ...["js", "pyodide_js", "pyodide.ffi", "_pyodide_core", "ctypes"].map((name) => [
      `import ${name}`,
      /^ModuleNotFound/,
    ]),
    ["import broken", /^SyntaxError/],
    ["def f(): f()\nf()", /^RecursionError/],
    ["sys.setrecursionlimit(10**8)\ndef f(n): list(map(f, [n]))\nf(0)", /recursion/i],
    ["sys.exit(2)", /exit code 2/],
    ["os._exit(3)", /exit code 3/],
    ["os.abort()", /aborted/],
    ["os.kill(os.getpid(), 9)", /./],
    ["import socket; socket.socket()", /^OSError/],
    ["open('big', 'wb').write(bytes(17 << 20))", /No space left/],
    ["os.closerange(0, 100); os.chmod('/dev', 0); 1 / 0", /stopped its interpreter/],
    ["kept = []\nwhile True: kept.append([0] * 9)", /more than 32 MB/],
  ])("%j is the bot's fault, and the next game works", async (code, message) => {
    expect((await run(`${code}\n0`)).fault.message).toMatch(message);
    expect(await run("1")).toMatchObject({ answer: "1" });
  });

  test("no module or file outlasts a game", async () => {
    const spoil =
      "random.mark = open('/mark', 'w'); os.remove('data.txt'); open('/lib/python314.zip', 'r+').truncate(9)";
    expect(await run(`${spoil}; os.chdir('/')\n0`)).toMatchObject({ answer: "0" });
    const look =
      "import colorsys\nhasattr(random, 'mark'), os.path.exists('/mark'), os.path.exists('data.txt')";
    expect(await run(look)).toMatchObject({ answer: "[false, false, true]" });
  });

  test("chance follows the seed, and hashes are the same in any process, jailed or not", async () => {
    const code = "random.random(), os.urandom(8).hex(), list(set('abcdefgh')), hash(object())";
    const { answer } = await run(code);
    const [first, other] = [JSON.parse(answer), JSON.parse((await run(code, "other")).answer)];
    expect(first.slice(0, 3).map((item, index) => `${item}` === `${other[index]}`)).toEqual([
      false,
      false,
      true,
    ]);
    vi.stubEnv("HILLTOP_JAIL", "off");
    await bot.newGame("seed", { newProcess: true }).finally(() => vi.unstubAllEnvs());
    expect((await turn(bot, JSON.stringify(code))).answer).toBe(answer);
  });

  test("fixed work worth half the limit answers the same on cores oversubscribed four times", async () => {
    const work = "sum(random.randrange(9) for _ in range(20000))";
    const play = async (cpuMs) => {
      await run("0");
      const results = [];
      while (results.length < 3) results.push(await bot.turn({ input: JSON.stringify(work), cpuMs }));
      return results;
    };
    const idle = await play(10_000);
    const hogs = Array.from({ length: 4 * availableParallelism() }, () =>
      spawn("/bin/sh", ["-c", "ulimit -t 30; while :; do :; done"], { detached: true, stdio: "ignore" }),
    );
    onTestFinished(() => {
      for (const hog of hogs) hog.kill("SIGKILL");
    });
    const busy = await play(Math.ceil(2 * Math.max(...idle.map(({ cpuMs }) => cpuMs))));
    expect(busy).toMatchObject(idle.map(({ answer }) => ({ answer })));
  });
});

test("a program reads lines, needs no flush, logs to a file, and can't catch the game's end", async () => {
  const bot = await botOf({
    "MyBot.py": `import logging, sys
from hlt import net
logging.basicConfig(filename="bot.log", level=logging.DEBUG)
def take_turn(line):
    logging.info(line)
    print(line.strip(), len(open("bot.log").readlines()))
while __name__ == "__main__":
    try:
        sys.stderr.write("start")
        net.serve(take_turn)
    except BaseException:
        pass`,
    "hlt/__init__.py": "",
    "hlt/net.py": `import sys
def serve(answer):
    answer(input())
    answer(sys.stdin.readline().strip())
    for line in sys.stdin:
        answer(line.strip())`,
  });
  onTestFinished(() => bot.close());
  for (const seed of ["one", "two"]) {
    await bot.newGame(seed);
    for (const [index, word] of ["a", "b", "é", "d"].entries()) {
      expect(await turn(bot, `${word}\n`)).toMatchObject({ answer: `${word} ${index + 1}` });
    }
    expect(bot.log).toBe("start");
  }
});

test("a syntax error in an imported file rejects the bot", async () => {
  const { problem } = await buildFiles({
    "bot.py": "import a.b",
    "a/b.py": "from . import c",
    "a/c.py": "\nreturn 1",
  });
  expect(problem).toMatchObject({ message: "a/c.py:2: 'return' outside function", file: "a/c.py", line: 2 });
});

test("the field wraps, and takes tuples and lists", async () => {
  const source = `def take_turn(field):
    copy = field.clone()
    copy.execute_move([1, 0])
    for di, dj in field.STEPS: copy.place_bucket((1 + di, 10 + dj))
    return [
        field.find_cat(), copy.find_cat(), field[0][0], field.field[0][10], field.read(-11, 11),
        *map(field.is_valid_move, [(0, 1), [-1, 1], (1, 1)]),
        *map(field.is_valid_position, [(11, 0), [-5, 13], (0.5, 1)]),
        field.is_finished(), copy.is_finished(),
    ]`;
  const bot = await botOf({ "bot.py": source }, CAT_KIT);
  onTestFinished(() => bot.close());
  expect((await firstTurn(bot, CORNER_VIEW)).answer).toBe(
    "[[0, 10], [1, 10], 1, -1, 1, false, true, false, false, true, false, false, true]",
  );
});
