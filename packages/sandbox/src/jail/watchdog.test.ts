import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, onTestFinished, test, vi } from "vitest";
import { makeMeter, procMeter, psMeter } from "./meter.ts";
import { Watchdog } from "./watchdog.ts";

async function run(script) {
  const child = spawn(process.execPath, ["-e", `fs.writeSync(1, "up"); ${script}`]);
  onTestFinished(() => void child.kill("SIGKILL"));
  await once(child.stdout, "data");
  return child.pid;
}

function breachOf(meter, { isInTurn = true } = {}) {
  return new Promise((resolve) => {
    const watchdog = new Watchdog(meter, 1000, resolve);
    onTestFinished(() => watchdog.stop());
    watchdog.beginTurn(50);
    if (!isInTurn) watchdog.endTurn();
  });
}

test("catches a sleeper", async () => {
  expect(await breachOf(makeMeter(await run("fs.readSync(0, Buffer.alloc(1))"), "main"))).toBe("sleep");
});

test("catches work between turns", async () => {
  expect(await breachOf(makeMeter(await run("for (;;);"), "main"), { isInTurn: false })).toBe("cpu");
});

test("works through ps", async () => {
  expect(await breachOf(psMeter(await run("for (;;);")))).toBe("cpu");
});

test.runIf(process.platform === "linux")("can charge all threads but the runtime's own", async () => {
  const loop = `require("fs").writeFileSync("/proc/thread-self/comm", "C2 Compiler"); for (;;);`;
  const pid = await run(`new worker_threads.Worker('${loop}', { eval: true })`);
  const cpuMs = async (allBut) => (await procMeter(pid, { allBut }).read()).cpuMs;
  await expect.poll(async () => (await cpuMs(/^$/)) - (await cpuMs(/Compiler/))).toBeGreaterThan(200);
});

test.each([
  ["may run at any time", false, 0, 20],
  ["waits between turns that take no time", true, 0, 2],
  ["waits between turns that take all the time", true, 10, 20],
])("a process that %s is read as often as it needs", async (_, waitsBetweenTurns, turnMs, readings) => {
  const meter = { ...makeMeter(await run("fs.readSync(0, Buffer.alloc(1))"), "main"), intervalMs: 10 };
  const read = vi.spyOn(meter, "read");
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const watchdog = new Watchdog(meter, 1000, () => {}, waitsBetweenTurns);
  for (let tick = 0; tick < 102; tick++) {
    watchdog.endTurn(turnMs);
    await vi.advanceTimersByTimeAsync(10);
  }
  watchdog.stop();
  expect(read).toHaveBeenCalledTimes(readings);
});
