import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { expect, onTestFinished, test } from "vitest";
import { threadCpuMs } from "./thread-clock.ts";

function exactMs() {
  process.cpuUsage();
  const { user, system } = process.threadCpuUsage();
  return (user + system) / 1000;
}

test("the clock leaves out a busy thread beside it, and never goes back", async () => {
  const busy = new Worker("for (;;);", { eval: true });
  onTestFinished(() => busy.terminate());
  await once(busy, "online");
  let [latest, ahead, behind, back] = [threadCpuMs(), 0, 0, 0];
  for (const end = latest + 200; latest < end; ) {
    const [before, now, after] = [exactMs(), threadCpuMs(), exactMs()];
    [ahead, behind, back] = [
      Math.max(ahead, now - after),
      Math.max(behind, before - now),
      Math.max(back, latest - now),
    ];
    latest = now;
  }
  expect(ahead).toBeLessThan(0.5);
  expect(behind).toBeLessThan(0.5);
  expect(back).toBe(0);
});
