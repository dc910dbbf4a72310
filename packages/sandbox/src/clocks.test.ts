import { oversubscribeCores } from "@hilltop/match/testing";
import { expect, onTestFinished, test } from "vitest";
import { PACED, pacedBot } from "../../../tools/bench/pacing.ts";
import { BotProcess } from "./bot-process.ts";
import { isLeftOut, lacks, programOf } from "./testing.ts";

async function firstTurn(files, changes = {}) {
  const bot = new BotProcess(await programOf(files, undefined, changes), { memoryMb: 128 });
  onTestFinished(() => bot.close());
  await bot.newGame("s");
  return bot.turn({ input: "0\n", cpuMs: 20_000 });
}

for (const key of Object.keys(PACED).filter((id) => !isLeftOut(id))) {
  test.skipIf(await lacks(key))(
    `on a busy machine, 150 ms by the clock of ${key} are 150 ms of its own`,
    async () => {
      const play = await pacedBot(key);
      onTestFinished(oversubscribeCores());
      for (const { cpuMs } of await play()) expect(cpuMs).toBeGreaterThan(135);
    },
  );
}

test.skipIf(await lacks("cpp:native")).each([
  ["sleeps", "std::this_thread::sleep_until(start + 30ms);"],
  ["has threads", "std::promise<int> never; std::thread([&] { never.get_future().wait_for(30ms); }).join();"],
])("a C++ bot that %s sees its waits pass", async (_what, wait) => {
  const source = `#include <bits/stdc++.h>
    using namespace std::chrono;
    int main() { auto start = steady_clock::now(); ${wait} std::cout << (steady_clock::now() - start >= 30ms) << std::endl; }`;
  expect(await firstTurn({ "bot.cpp": source }, { runtime: "native" })).toMatchObject({ answer: "1" });
});

test.skipIf(await lacks("python:native"))(
  "a native Python bot's waits end, and it sees its sleep",
  async () => {
    const source = `import queue, time
def take_turn(view):
    start = time.monotonic()
    time.sleep(0.03)
    try: queue.Queue().get(timeout=0.05)
    except queue.Empty: return time.monotonic() - start >= 0.03`;
    expect(await firstTurn({ "bot.py": source }, { runtime: "native" })).toMatchObject({ answer: "true" });
  },
);

test.skipIf(await lacks("java"))("a confined Java bot pays for collecting its garbage", async () => {
  // Each collection copies the many small arrays that are kept, which is several times the work of making them.
  const bot = (line) => ({
    "Bot.java": `public class Bot { Object[] kept = new Object[1 << 20]; public int takeTurn(Object view) { ${line}
      for (int n = 0; n < 30 << 20; n++) kept[(int) (n * 7919L % kept.length)] = new int[2]; return 0; } }`,
  });
  const [confined, unconfined] = [
    await firstTurn(bot("")),
    await firstTurn(bot('if (view == null) new java.io.File("x");')),
  ];
  expect(confined.cpuMs / unconfined.cpuMs).toBeGreaterThan(0.5);
});
