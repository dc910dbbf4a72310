import { start } from "./jail/jail.ts";
import { Runner } from "./runner.ts";
import type { MakeRuntime } from "./runtimes/runtime.ts";
import type { Turn, TurnResult } from "./types.ts";

/** Plays a single turn in a process of its own. */
export async function runOnce(
  makeRuntime: MakeRuntime,
  memoryMb: number,
  artefact: Uint8Array,
  turn: Turn,
): Promise<TurnResult> {
  const runtime = await makeRuntime(memoryMb);
  const runner = new Runner(await start(runtime.command), runtime, memoryMb, () => {});
  try {
    await runner.load(artefact);
    return await runner.turn(turn, "once");
  } finally {
    await runner.stop();
  }
}
