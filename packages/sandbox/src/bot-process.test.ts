import { spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { BotProcess, SandboxError } from "./index.ts";
import { descendantsOf, liveProcesses, programOf, runnersOf } from "./testing.ts";

async function startBot(body, memoryMb = 64) {
  const bot = new BotProcess(await programOf(`export function takeTurn(view) {\n${body}\n}`), { memoryMb });
  onTestFinished(() => bot.close());
  await bot.newGame("seed");
  return bot;
}

const turn = (bot, cpuMs = 5000, view = null) => bot.turn({ input: JSON.stringify(view), cpuMs });
const answerOf = async (bot) => JSON.parse((await turn(bot)).answer);

describe.each(["auto", "off"])("with the jail %s", (mode) => {
  beforeAll(() => void vi.stubEnv("HILLTOP_JAIL", mode));
  afterAll(() => void vi.unstubAllEnvs());

  test("a bot has nothing that reaches files, the network or the environment", async () => {
    const names = ["process", "require", "fetch", "WebSocket", "WebAssembly", "SharedArrayBuffer", "Intl"];
    const bot = await startBot(`
      const global = console.log.constructor("return this")();
      return ${JSON.stringify(names)}.filter((name) => name in global);`);
    expect(await answerOf(bot)).toEqual([]);
  });

  test("a loop is stopped, its log survives, and the next game has a new process", async () => {
    const bot = await startBot('console.log("before"); while (view); return 1');
    expect(await turn(bot, 100, true)).toMatchObject({ fault: { kind: "timeout" } });
    expect(bot.log).toBe("before\n");
    await bot.newGame("seed");
    expect(await answerOf(bot)).toBe(1);
  });

  test("endless recursion is an error", async () => {
    const { fault } = await turn(await startBot("return takeTurn() + 1"));
    expect(fault).toMatchObject({ kind: "error", message: expect.stringContaining("call stack"), line: 2 });
  });

  test("a kill from outside is our fault", async () => {
    const bot = await startBot("for (;;);");
    const result = turn(bot, 60_000);
    process.kill(runnersOf(process.pid)[0].pid, "SIGKILL");
    await expect(result).rejects.toThrow(SandboxError);
  });

  test("no process outlives a kill -9 of the parent, even in a loop", async () => {
    const script = `
      import { BotProcess } from "${new URL("index.ts", import.meta.url)}";
      import { programOf } from "${new URL("testing.ts", import.meta.url)}";
      const bot = new BotProcess(await programOf("export default () => { console.log(1); for (;;); }"), { memoryMb: 64 });
      await bot.newGame("seed");
      setInterval(() => bot.log && console.log("looping"), 20);
      await bot.turn({ input: "0", cpuMs: 60000 });`;
    const parent = spawn(process.execPath, ["--input-type=module", "-e", script]);
    onTestFinished(() => void parent.kill("SIGKILL"));
    await once(parent.stdout, "data");
    expect(runnersOf(parent.pid)).toHaveLength(1);
    const family = descendantsOf(parent.pid).map(({ pid }) => pid);
    parent.kill("SIGKILL");
    await expect.poll(() => liveProcesses().filter(({ pid }) => family.includes(pid))).toEqual([]);
  });
});

test("each game has fresh state, and chance that follows its seed", async () => {
  const bot = await startBot("Object.prototype.n = ({}.n ?? 0) + 1; return [{}.n, Math.random()]");
  const first = [await answerOf(bot), await answerOf(bot)];
  expect(first.map(([count]) => count)).toEqual([1, 2]);
  expect(first[0][1]).not.toBe(first[1][1]);
  await bot.newGame("seed");
  expect([await answerOf(bot), await answerOf(bot)]).toEqual(first);
  await bot.newGame("other");
  expect(await answerOf(bot)).not.toEqual(first[0]);
});

test("clocks follow the bot's CPU time, and stand still between turns", async () => {
  const bot = await startBot(`
    const start = performance.now();
    while (performance.now() < start + 20);
    return [start, performance.now(), Date.now(), +new Date()];`);
  const first = await turn(bot);
  await sleep(300);
  const second = await turn(bot);
  const [start, end, ...dates] = JSON.parse(second.answer);
  expect(end - start).toBeLessThanOrEqual(second.cpuMs);
  expect(end).toBeLessThan(first.cpuMs + second.cpuMs + 100);
  for (const date of dates) expect(Math.abs(date - Date.UTC(2000, 0) - end)).toBeLessThan(100);
});

test("an answer just past the limit is a timeout", async () => {
  const bot = await startBot("while (performance.now() < 105); return 1");
  expect(await turn(bot, 100)).toMatchObject({ fault: { kind: "timeout" } });
});

test("a frozen process is not blamed", async () => {
  const bot = await startBot("return 1");
  const [{ pid }] = runnersOf(process.pid);
  process.kill(pid, "SIGSTOP");
  const result = turn(bot, 200);
  await sleep(3000);
  process.kill(pid, "SIGCONT");
  expect(await result).toMatchObject({ answer: "1" });
});

test.each([
  ["heap", "const all = []; for (;;) all.push(new Array(1e5).fill(1.5))"],
  ["buffers", "const all = []; for (;;) all.push(new Uint8Array(1e7).fill(1))"],
  [
    "a resizable buffer",
    "const b = new ArrayBuffer(0, { maxByteLength: 5e8 }); b.resize(5e8); for (;;) new Uint8Array(b).fill(1)",
  ],
])("too much memory in %s is a memory fault", async (_, body) => {
  expect(await turn(await startBot(body), 20_000)).toMatchObject({ fault: { kind: "memory" } });
});

test("one game's garbage is no fault in the next", async () => {
  const bot = await startBot(
    "globalThis.kept = Array.from({ length: 45 }, () => new Array(125_000).fill(1.5)); return 1",
  );
  for (let game = 0; game < 8; game++) {
    expect(await turn(bot)).toMatchObject({ answer: "1" });
    await bot.newGame("seed");
  }
});

test("answers are JSON only where that is faithful", async () => {
  const cases = [
    ['{ a: [-0, "x"], b: undefined }', '{"a": [0, "x"]}'],
    ["Promise.resolve([1])", "[1]"],
    ["[undefined, 1n, Infinity]", "[undefined, 1n, Infinity]"],
    ["new Int8Array(2)", "Int8Array [0, 0]"],
    ["((a) => (a.push(a), a))([])", "[(circular)]"],
  ];
  const bot = await startBot(`return [${cases.map(([code]) => `() => (${code})`)}][view]()`);
  for (const [index, [, answer]] of cases.entries())
    expect(await turn(bot, 5000, index)).toMatchObject({ answer });
});

test("an oversized answer is a fault that names the limit", async () => {
  const { fault } = await turn(await startBot("return new Array(1e9)"));
  expect(fault.message).toBe("The answer has more than 262144 characters.");
});

test("console formats its arguments", async () => {
  const bot = await startBot('console.error("%d cats", 2, { at: [1] }); console.log(); console.info(null)');
  await turn(bot);
  expect(bot.log).toBe('2 cats {"at": [1]}\n\nnull\n');
});

test("memory that the isolate doesn't count is noticed, even if it grows in quick turns", async () => {
  const bot = await startBot(`
    globalThis.kept ??= new ArrayBuffer(0, { maxByteLength: 1e9 });
    kept.resize(kept.byteLength + 2 ** 20);
    new Uint8Array(kept, kept.byteLength - 2 ** 20).fill(1);
    return 1;`);
  let result = await turn(bot);
  for (let megabytes = 1; megabytes < 600 && !result.fault; megabytes++) result = await turn(bot);
  expect(result).toMatchObject({ fault: { kind: "memory" } });
});

test.each([
  ["a promise", "Promise.resolve().then(() => {}).then(() => done++)"],
  ["an async function", "(async () => { await 0; await 0; done++; })()"],
  ["evaluated text", 'eval(["(as", "() => {})()"].join("ync ")).then(() => done++)'],
])("what %s leaves to do is done before the next turn", async (_, job) => {
  const bot = await startBot(`globalThis.done ??= 0; ${job}; return done;`);
  expect([await answerOf(bot), await answerOf(bot), await answerOf(bot)]).toEqual([0, 1, 2]);
});

test("an unhandled rejection is an error in the turn that made it", async () => {
  const bot = await startBot('if (view) Promise.reject(new Error("Lost")); return 1');
  expect([await answerOf(bot), await answerOf(bot)]).toEqual([1, 1]);
  expect((await turn(bot, 5000, true)).fault).toMatchObject({ kind: "error", message: "Error: Lost" });
});

test("a bot that seems to make no promises may still return one, and may throw in a later turn", async () => {
  const bot = await startBot(`if (view === 5) view.no.such;
    return view % 2 ? globalThis["Prom" + "ise"].resolve(view) : view`);
  for (const view of [0, 1, 2, 3, 4])
    expect(await turn(bot, 5000, view)).toMatchObject({ answer: `${view}` });
  expect((await turn(bot, 5000, 5)).fault).toMatchObject({ kind: "error", line: 2 });
});

test("a long answer arrives whole, whatever its characters", async () => {
  expect(await answerOf(await startBot('return "é😀".repeat(80_000)'))).toBe("é😀".repeat(80_000));
});
