import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { buildFiles } from "../../testing.ts";
import { botOf, CAT_KIT, CORNER_VIEW, firstTurn, turn } from "../testing.ts";

describe("a function", async () => {
  // Runs the code that it is shown.
  const bot = await botOf({
    "bot.lua": `#!/usr/bin/lua
      tools = require("lib.tools")
      local function take_turn(view)
        local result = type(view) ~= "string" and view or load(view, "=case")()
        return result
      end`,
    "lib/tools/init.lua": "return { fail = function()\n  error('no way')\nend }",
    "data.txt": "é1",
    "unused.lua": "this is not Lua",
  });
  afterAll(() => bot.close());
  const run = (code, seed) => firstTurn(bot, code, seed);

  test("a view comes back as it went in", async () => {
    const view = { a: [1, -2.5, 1e21, [], true, false], 'b"\\': "é😀\n\u0001face\\u0041", c: { d: [[0]] } };
    expect(JSON.parse((await run(view)).answer)).toEqual(view);
  });

  test.each([
    ["{ 1, 2.0 }", "[1, 2]"],
    ["nil", "null"],
    ["{ [0] = 1, 2 }", "{0: 1, 1: 2}"],
    ["{ math.huge, print, math.maxinteger }", "[inf, a function, integer(9223372036854775807)]"],
    ["io.open('data.txt'):read('a')", '"é1"'],
    ["os.date('!%F', os.time())", '"2000-01-01"'],
  ])("%s is %s", async (code, answer) => {
    expect(await run(`return ${code}`)).toMatchObject({ answer });
  });

  test("an error has the entrant's frames alone, and the log", async () => {
    expect((await run("print('a', 1) io.write('b') tools.fail()")).fault).toEqual({
      kind: "error",
      message: "lib/tools/init.lua:2: no way",
      file: "lib/tools/init.lua",
      line: 2,
      stack: "lib/tools/init.lua:2: no way\n    at fail (lib/tools/init.lua:2)\n    at take_turn (bot.lua:4)",
    });
    expect(bot.log).toBe("a\t1\nb");
  });

  test.each([
    ["local function f() return f() + 1 end f()", /stack overflow|memory/],
    ["local function f() return ('a'):gsub('a', f) end f()", /stack overflow/],
    ["pcall(os.exit, 3)", /exit code 3/],
    ["error({ 1 })", /Threw \[1\]/],
    ["error(setmetatable({}, { __tostring = error }))", /./],
    ["io.open('/dev/fault', 'w'):write('{\"line\": 0.5}\\n'):flush()", /^$/],
    ["local t = {} for i = 1, 40 do t[i] = ('x'):rep(1 << 20) end", /more than 32 MB/],
  ])("%s is the bot's fault, and the next game works", async (code, message) => {
    expect((await run(code)).fault.message).toMatch(message);
    expect(await run("return 1")).toMatchObject({ answer: "1" });
  });

  test("no file outlasts a game, and the folder is small", async () => {
    const spoil = `os.remove('data.txt') os.rename('/dev', '/gone') io.stdout:close()
      return { io.open('big', 'w'):write(('x'):rep(9 << 20)) ~= nil, select(2, io.open('/tmp/b', 'w'):write(('x'):rep(9 << 20))) }`;
    expect((await run(spoil)).answer).toMatch(/^\[true, "No space left/);
    const look = "return { not io.open('big'), not io.open('/tmp/b'), not io.open('data.txt') }";
    expect(await run(look)).toMatchObject({ answer: "[true, true, false]" });
  });

  test("chance follows the seed, and the order of pairs is the same in any process", async () => {
    const code = `local t, order = {}, { math.random(1 << 30) }
      for i = 1, 30 do t["key" .. i] = i; t[{}] = -i end
      for _, i in pairs(t) do order[#order + 1] = i end
      return order`;
    const { answer } = await run(code);
    expect((await run(code, "other")).answer).not.toBe(answer);
    await bot.newGame("seed", { newProcess: true });
    expect((await turn(bot, JSON.stringify(code))).answer).toBe(answer);
  });
});

test("a program reads lines, needs no flush, and can't catch the game's end", async () => {
  const bot = await botOf({
    "bot.lua": `local count = 0
      function take_turn(line) count = count + 1; return line .. count end
      while true do pcall(function()
        for line in io.lines() do io.stderr:write("saw") io.write(take_turn(line), "\\n") end
      end) end`,
  });
  onTestFinished(() => bot.close());
  for (const seed of ["one", "two"]) {
    await bot.newGame(seed);
    expect([await turn(bot, "a\n"), await turn(bot, "b\n")]).toMatchObject([
      { answer: "a1" },
      { answer: "b2" },
    ]);
    expect(bot.log).toBe("sawsaw");
  }
});

test("a syntax error in a required file rejects the bot", async () => {
  const { problem } = await buildFiles({
    "bot.lua": '-- require "a"\nrequire "b"',
    "a.lua": "(",
    "b.lua": "\nx = = 1",
  });
  expect(problem).toMatchObject({ message: "b.lua:2: unexpected symbol", file: "b.lua", line: 2 });
});

test("the field wraps, and counts from 0", async () => {
  const source = `function take_turn(field) -- not io.read()
    local copy = field:clone()
    copy:execute_move({ 1, 0 })
    for _, step in ipairs(field.STEPS) do copy:place_bucket({ 1 + step[1], 10 + step[2] }) end
    return {
      field:find_cat(), copy:find_cat(), field[0][0], field.field[0][10], field:read(-11, 11),
      field:is_valid_move({ 0, 1 }), field:is_valid_move({ -1, 1 }), field:is_valid_move({ 1, 1 }),
      field:is_valid_position({ 11, 0 }), field:is_valid_position({ -5, 13 }), field:is_valid_position({ 0.5, 1 }),
      field:is_finished(), copy:is_finished(),
    }
  end`;
  const bot = await botOf({ "bot.lua": source }, CAT_KIT);
  onTestFinished(() => bot.close());
  expect((await firstTurn(bot, CORNER_VIEW)).answer).toBe(
    "[[0, 10], [1, 10], 1, -1, 1, false, true, false, false, true, false, false, true]",
  );
});
