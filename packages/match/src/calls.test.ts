import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { pathToFileURL } from "node:url";
import { builtInGames } from "@hilltop/games";
import { programOf } from "@hilltop/sandbox/testing";
import { afterAll, describe, expect, test } from "vitest";
import { playMatch } from "./match.ts";

const folder = mkdtempSync(`${tmpdir()}/hilltop-kit-`);
afterAll(() => rmSync(folder, { recursive: true }));
writeFileSync(
  `${folder}/calls.ts`,
  `export const makeKit = (link) => ({
    constants: { Words: { Snow: "雪" } },
    functions: {
      send: { params: ["first", "second"], run: (...args) => link.ask(args) },
      same: { params: ["value"], run: (value) => value },
      spread: { params: ["list"], returnsTuple: true, run: (list) => list },
      say: { params: "text", run: (text) => link.log(text + "\\n") },
      grumble: { params: "text", run(text) { throw new Error(text); } },
    },
  });`,
);

/** The referee replies to each request with `reply`. */
async function play(file, source, { reply = () => null, turns = 1, ...changes } = {}) {
  const requests = [];
  const serve = (request) => requests.push(request) && reply(request);
  const referee = async ({ seats: [seat] }) => {
    for (let turn = 0; turn < turns; turn++) await seat.run(null, serve);
    return { scores: [0], tiebreaks: [0] };
  };
  const maze = builtInGames.get("maze");
  const [{ seats }] = await playMatch({
    game: { ...maze, referee, firstMoveCpuMs: () => 0 },
    players: [await programOf({ [file]: source }, pathToFileURL(`${folder}/`))],
    settings: { ...maze.defaults, gamesPerMatch: 1, moveCpuMs: 20_000, options: {}, ...changes },
    seed: "s",
  });
  return { ...seats[0], requests };
}

const LONG = "long ".repeat(20);
const VALUES = [
  0,
  -1,
  2 ** 53 - 1,
  0.1,
  1e300,
  true,
  false,
  "",
  "a\0b\n",
  "né 🐱",
  LONG,
  [1, [2, "3"]],
  { a: { b: 1 } },
];
const NOT_PLAIN = "An argument is not a plain value, such as a finite number, a string or a list.";
const TOO_LONG = "An argument has more than 262144 bytes.";

describe.each([
  {
    file: "bot.py",
    forward: "for value in send(): send(value)",
    types: "say(same(1.0), same(0.5), same(None), spread([1, 2]), same((1,)), same({3}), Words.Snow)",
    typesLog: "1 0.5 None (1, 2) [1] [3] 雪\n",
    unfit: `for bad in [float("inf"), [float("nan")], "x" * 300_000, ["x" * 300_000]]:
  try: send(1, bad)
  except TypeError as error: say(error)`,
    place: "",
    grumble: "\ngrumble('no', 1)",
    grumbled: "TypeError: no 1",
    churn: 'for _ in range(30_000): same({"key": ["x" * 2000, 1e9]}); spread(list=["y" * 2000])',
    stubborn: "try:\n  while True: send()\nexcept BaseException: say('caught')",
  },
  {
    file: "bot.lua",
    forward: "for _, value in ipairs(send()) do send(value) end",
    types: "say(same(1.0), same(0.5), same(nil), select('#', spread({1, 2})), #same({1}), Words.Snow)",
    typesLog: "1 0.5 nil 2 1 雪\n",
    unfit: `for _, bad in ipairs({ math.huge, print, ("x"):rep(300000), { ("x"):rep(300000) } }) do
  say(select(2, pcall(function() send(1, bad) end))) end`,
    place: "bot.lua:2: ",
    grumble: "\ngrumble('no', 1)",
    grumbled: "bot.lua:2: no 1",
    churn: 'for turn = 1, 30000 do same({ key = { turn, 1e9 } }); same(("y"):rep(2000)) end',
    stubborn: "pcall(function() while true do send() end end); say('caught')",
  },
])("$file", ({ file, place, ...bot }) => {
  test("JSON from the referee returns to it unchanged", async () => {
    const { fault, requests } = await play(file, bot.forward, { reply: () => VALUES });
    expect([fault, requests]).toEqual([null, [[], ...VALUES.map((value) => [value])]]);
  });

  test("results have the language's own types", async () => {
    expect(await play(file, bot.types)).toMatchObject({ fault: null, log: bot.typesLog });
  });

  test("an argument that can't cross is refused, and nothing is sent", async () => {
    const log = [NOT_PLAIN, NOT_PLAIN, TOO_LONG, TOO_LONG].map((reason) => `${place}${reason}\n`).join("");
    expect(await play(file, bot.unfit)).toMatchObject({ fault: null, log, requests: [] });
  });

  test("an error in a function that takes text is at the bot's line", async () => {
    expect((await play(file, bot.grumble)).fault).toMatchObject({ message: bot.grumbled, file, line: 2 });
  });

  test("calls leave nothing behind in the bot's memory", async () => {
    expect((await play(file, bot.churn, { memoryMb: 16 })).fault).toBeNull();
  });

  test("a bot that catches everything is stopped in each of 300 turns", async () => {
    const { fault, log, requests } = await play(file, bot.stubborn, { reply: () => undefined, turns: 300 });
    expect([fault, log, requests.length]).toEqual([null, "", 300]);
  });
});

test("Python's named arguments find their places", async () => {
  const source = `send(second=2); send(1, second=[2]); send(second=2, first=1)
for bad in [lambda: send(1, 2, 3), lambda: send(1, first=1), lambda: send(third=3)]:
  try: bad()
  except TypeError as error: say(error)`;
  const { requests, log } = await play("bot.py", source);
  expect(requests).toEqual([
    [null, 2],
    [1, [2]],
    [1, 2],
  ]);
  expect(log).toBe(`send() takes at most 2 arguments, and got 3
send() got an unexpected keyword argument 'first'
send() got an unexpected keyword argument 'third'
`);
});

test("Python's other numbers, strings and objects arrive as JSON would have them", async () => {
  const source = `import enum
class Way(enum.IntEnum): UP = 3
class Rude:
  def __repr__(self): raise KeyError("rude")
send(Way.UP, "\\ud800"); send(range(2), 1j)
loop = []; loop.append(loop)
for bad in [Rude(), loop]:
  try: send(bad)
  except Exception as error: say(type(error).__name__)`;
  expect(await play("bot.py", source)).toMatchObject({
    fault: null,
    log: "KeyError\nTypeError\n",
    requests: [
      [3, "\ud800"],
      [[0, 1], "1j"],
    ],
  });
});

test("Python's clean-up code can't call the kit once the turn is over, and is no error", async () => {
  const source = `class Parting:
  def __del__(self): say("deleted")
def counting():
  try: yield
  finally: say("closed")
def take_turn():
  say(send)
  parting, numbers = Parting(), counting()
  next(numbers)
  send()`;
  expect(await play("bot.py", source, { reply: () => undefined, turns: 3 })).toMatchObject({
    fault: null,
    log: "<built-in function send>\n".repeat(3),
  });
});

test("Lua collects its garbage to make room for a result", async () => {
  const source = `keep = {}
for index = 1, 130000 do keep[index] = { index } end
for index = 1, 300000 do local garbage = { index }; same("Entities.Bush") end`;
  expect((await play("bot.lua", source, { memoryMb: 16 })).fault).toBeNull();
});

test("quick calls add up to a turn's time limit", async () => {
  const { fault } = await play("bot.js", "for (;;) send();", { moveCpuMs: 100 });
  expect(fault.kind).toBe("timeout");
});

test("a referee that throws in mid-turn fails the match, and charges no bot", async () => {
  const reply = () => {
    throw new Error("The referee's own mistake.");
  };
  await expect(play("bot.js", "send();", { reply })).rejects.toThrow("The referee's own mistake.");
});
