import { builtInGames } from "@hilltop/games";
import { build } from "@hilltop/sandbox";
import { expect, test } from "vitest";
import { playMatch } from "./match.ts";

/** Plays one game of a solo bot, and resolves to its seat's record and to what the referee returned as `seen`. */
async function play(source, referee, { language = "javascript", maxTurns = undefined, ...changes } = {}) {
  const files = new Map([["bot", Buffer.from(source)]]);
  const { program } = await build({ language, entry: "bot", files }, new URL("no-kit/", import.meta.url));
  let seen: unknown;
  const game = {
    ...builtInGames.get("maze"),
    options: { parse: () => ({}) },
    firstMoveCpuMs: undefined,
    forfeit: undefined,
    maxTurns,
    async referee({ seats }) {
      seen = await referee(seats[0]);
      return { scores: [1] };
    },
  };
  const settings = {
    gamesPerMatch: 1,
    moveCpuMs: 200,
    memoryMb: 128,
    onFault: "forfeit",
    options: {},
    ...changes,
  };
  const [{ seats }] = await playMatch({ game, players: [program], settings, seed: "s" });
  return { seen, ...seats[0] };
}

const spawn = (seat, count) => Array.from({ length: count }, () => seat.spawn());
const askAll = (copies, view = null) => Promise.all(copies.map((copy) => copy.ask(view, (answer) => answer)));

test("a hundred copies play 1,100 rounds, and share nothing", async () => {
  const bot = `
    let own = 0;
    const born = Math.random();
    export function takeTurn() {
      for (const place of [globalThis, Object.prototype, Math, Array, JSON]) place.count = (Object.hasOwn(place, "count") ? place.count : 0) + 1;
      return [++own, globalThis.count, Object.prototype.count, Math.count, Array.count, JSON.count, born];
    }`;
  const { seen, fault, turns } = await play(bot, async (seat) => {
    const copies = spawn(seat, 100);
    for (let round = 1; round < 1100; round++) await askAll(copies);
    return { copies: await askAll(copies), seat: await askAll([seat]) };
  });
  expect(fault).toBeNull();
  expect(seen.copies.map((answer) => answer.slice(0, 6))).toEqual(Array(100).fill(Array(6).fill(1100)));
  expect(seen.seat[0].slice(0, 6)).toEqual(Array(6).fill(1));
  expect(new Set([...seen.copies, ...seen.seat].map((answer) => answer.at(-1))).size).toBe(101);
  // Each round's questions travelled together.
  expect(turns).toHaveLength(1101);
});

test.each([
  ["javascript", "let n = 0; export const takeTurn = () => (console.log('hi'), ++n);"],
  ["python", "n = 0\ndef take_turn(view):\n  global n\n  n += 1\n  print('hi')\n  return n"],
  ["lua", "local n = 0 for _ in io.lines() do n = n + 1 io.stderr:write('hi\\n') print(n) end"],
])("a %s copy starts afresh, also in the place of one that was closed", async (language, bot) => {
  const { seen, log, fault } = await play(
    bot,
    async (seat) => {
      const [a, b] = spawn(seat, 2);
      const before = await askAll([a, a, b]);
      await a.close();
      return [
        ...before,
        ...(await askAll([a.spawn(), b])),
        await askAll([a]).catch(({ message }) => message),
      ];
    },
    { language },
  );
  expect([seen, log, fault]).toEqual([
    [1, 2, 1, 1, 2, expect.stringContaining("closed")],
    "hi\n".repeat(5),
    null,
  ]);
});

test.each([
  ["throws", "view.no.such", {}, { kind: "error", line: 1 }],
  [
    "is late",
    "{ for (const start = performance.now(); performance.now() - start < 60; ); }",
    { moveCpuMs: 30 },
    { kind: "timeout" },
  ],
  ["never answers", "{ for (;;); }", { moveCpuMs: 30 }, { kind: "timeout" }],
  [
    "hoards memory",
    "{ for (const all = []; ; ) all.push(Array(1e6).fill(0.5)); }",
    { moveCpuMs: 5000, memoryMb: 32 },
    { kind: "memory" },
  ],
])("a copy that %s puts its bot out", async (_name, body, settings, expected) => {
  const { seen, fault } = await play(
    `const act = (view) => ${body}; export const takeTurn = (view) => view ? act(view) : 0;`,
    async (seat) => {
      const copies = spawn(seat, 3);
      await askAll(copies);
      const answers = await Promise.allSettled(copies.map((copy, index) => copy.ask(index === 1, Number)));
      return [answers[1].reason.name, await askAll([seat]).catch(({ name }) => name)];
    },
    settings,
  );
  expect([seen, fault]).toMatchObject([["SeatFault", "SeatFault"], expected]);
});

test("all copies draw on the bot's time for the game", async () => {
  const bot =
    "export function takeTurn() { for (const start = performance.now(); performance.now() - start < 20; ); return 0; }";
  const { fault } = await play(bot, (seat) => askAll(spawn(seat, 20)), { gameCpuMs: 200 });
  expect(fault).toMatchObject({ kind: "timeout", message: "Used more than 200 ms of CPU time in the game." });
});

test("maxTurns sets how often a seat may be asked", async () => {
  const ask = (times) =>
    play("export const takeTurn = () => 0;", (seat) => askAll(Array(times).fill(seat)), { maxTurns: 5 });
  expect((await ask(5)).turns).toHaveLength(5);
  await expect(ask(6)).rejects.toThrow(/not over after 5 turns/);
});
