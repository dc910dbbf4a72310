// Helpers for the tests of Python and Lua. A process is slow to start, so one bot serves many cases.
import { BotProcess } from "../bot-process.ts";
import { type Files, programOf } from "../testing.ts";
import type { TurnResult } from "../types.ts";

export const CAT_KIT = new URL("../../../games/src/catch-the-cat/kit/", import.meta.url);

/** The cat is on (0, 10), and there is a bucket on (0, 0). */
export const CORNER_VIEW = `#${".".repeat(9)}C${".".repeat(110)}`;

export async function botOf(files: Files, kit?: URL): Promise<BotProcess> {
  return new BotProcess(await programOf(files, kit), { memoryMb: 32 });
}

export function turn(bot: BotProcess, input: string): Promise<TurnResult> {
  return bot.turn({ input, cpuMs: 10_000 });
}

/** The first turn of a new game. */
export async function firstTurn(bot: BotProcess, view: unknown, seed = "seed"): Promise<TurnResult> {
  await bot.newGame(seed);
  return turn(bot, JSON.stringify(view));
}
