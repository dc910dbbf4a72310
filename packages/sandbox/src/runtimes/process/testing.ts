import { onTestFinished } from "vitest";
import { BotProcess } from "../../bot-process.ts";
import type { Program } from "../../types.ts";

export const NATIVE = { runtime: "native" } as const;

/** Starts a game of a bot, which is closed when the test ends. `ask` sends it one line. */
export async function start(program: Program, seed = "seed") {
  const bot = new BotProcess(program, { memoryMb: 32 });
  onTestFinished(() => bot.close());
  await bot.newGame(seed);
  const ask = (input: string, cpuMs = 5000, more = {}) => bot.turn({ input: `${input}\n`, cpuMs, ...more });
  return { bot, ask };
}
