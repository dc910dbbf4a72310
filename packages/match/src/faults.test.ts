import { expect, onTestFinished, test } from "vitest";
import { botOf, DROP, oneGameAgainst, oversubscribeCores, STEP } from "./testing.ts";

const play = await oneGameAgainst(DROP);

test("fixed work worth half the limit plays the same on cores oversubscribed four times", async () => {
  // The bot multiplies, since the time of a loop that adds depends on whether its sum overflows before V8 has optimised it.
  const cat = await botOf(`
    if (turn > 1 && turn < 6) for (let i = 0; i < 2e7; i++) globalThis.hash = Math.imul(globalThis.hash ^ i, 31);
    ${STEP}`);
  // Cores that share hardware slow each other, so the work is measured while all of them are in use.
  const idle = await play(cat, { moveCpuMs: 10_000 }).finally(oversubscribeCores(1));
  const moveCpuMs = Math.ceil(2 * Math.max(...idle.seats[0].turns.map(({ cpuMs }) => cpuMs)));

  onTestFinished(oversubscribeCores());
  const busy = await play(cat, { moveCpuMs });
  expect(busy.seats[0].fault).toBeNull();
  expect(busy.replay).toEqual(idle.replay);
});

test.each([
  "new Array(2e8).fill(1)",
  "const map = new Map(); for (let i = 0; ; i++) map.set(i, i)",
  "'x'.repeat(2 ** 28).split('')",
])("%s harms only that bot", async (body) => {
  const { seats } = await play(await botOf(`if (turn > 1) { ${body} } ${STEP}`));
  expect(seats[0].fault.kind).toBeOneOf(["memory", "timeout"]);
  expect(seats[1].fault).toBeNull();
});

test.each([
  ["new Promise(() => {})", "a promise that never settles"],
  ["null", "null"],
  ["undefined", "undefined"],
  ["[1.5, 0]", "[1.5, 0]"],
  ['"1,0"', '"1,0"'],
  ["[NaN, 0]", "[NaN, 0]"],
])("returning %s shows what was returned and what was expected", async (code, shown) => {
  const { seats } = await play(await botOf(`return ${code}`));
  expect(seats[0].fault).toMatchObject({
    kind: "illegal-move",
    message: `Returned ${shown}: expected a step [di, dj] of two integers`,
    move: 1,
    fatal: true,
  });
});

test("a bot that floods its log plays on, and the log is cut cleanly", async () => {
  const { seats } = await play(await botOf(`console.log("a\\0b\\ud800c" + "😀".repeat(2 ** 18)); ${STEP}`));
  expect(seats[0].fault).toBeNull();
  expect(seats[0].log).toMatch(/^a\ufffdb\ufffdc😀+\n\[log cut here, to keep it within 16 KB\]\n😀+\n$/u);
  expect(Buffer.byteLength(seats[0].log)).toBeLessThanOrEqual(16_384);
});

test("a bot that logs and throws leaves its log, its stack and the board", async () => {
  const { seats } = await play(
    await botOf(`console.log("turn", turn);\nif (turn > 1) throw new Error("lost\\0");\n${STEP}`),
  );
  expect(seats[0]).toMatchObject({
    score: 0,
    log: "turn 1\nturn 2\n",
    turns: [
      { move: 1, logEnd: 7 },
      { move: 3, logEnd: 14 },
    ],
  });
  expect(seats[0].fault).toEqual({
    kind: "error",
    message: "Error: lost\ufffd",
    move: 3,
    fatal: true,
    file: "bot.js",
    line: 3,
    stack: "Error: lost\ufffd\n    at takeTurn (bot.js:3:21)",
    view: expect.stringMatching(/^[.#C]{121}$/),
  });
});
