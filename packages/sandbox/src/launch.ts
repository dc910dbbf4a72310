import { start } from "./jail/jail.ts";
import { Runner } from "./runner.ts";
import type { Launch, Launched } from "./runtimes/runner.ts";
import type { Launcher } from "./runtimes/runtime.ts";
import type { Turn, TurnResult } from "./types.ts";

/** Starts a process, and loads a built bot into it. */
export async function launch(launcher: Launcher, bot: Launch): Promise<Launched> {
  if ("launch" in launcher) return launcher.launch(bot);
  const runtime = await launcher(bot.memoryMb + (bot.copiesMb ?? 0), bot.clock ?? "cpu");
  const runner = new Runner(
    await start({ ...runtime.command, env: { ...bot.variables, ...runtime.command.env } }),
    runtime,
    bot,
  );
  await runner.load(bot).catch(async (error) => {
    await runner.stop();
    throw error;
  });
  return runner;
}

/** Plays a single turn in a process of its own. */
export async function runOnce(
  launcher: Launcher,
  memoryMb: number,
  artefact: Uint8Array,
  turn: Turn,
): Promise<TurnResult> {
  const runner = await launch(launcher, { artefact, memoryMb, onLog: () => {} });
  return runner.turn(turn, "once").finally(() => runner.stop());
}
