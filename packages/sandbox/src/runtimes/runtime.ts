import type { Command } from "../jail/command.ts";
import type { ChargedThreads } from "../jail/meter.ts";
import type { ClockId } from "../types.ts";
import type { Launch, Launched } from "./runner.ts";

/** How to start and watch the process that plays a built bot. Several languages may share one runtime. */
export interface Runtime {
  /** Starts a runner, which speaks as `messages.ts` says. */
  command: Command;
  chargedThreads: ChargedThreads;
  /** Set if the bot can't run between its turns. Its process then needs fewer readings while its turns are quick. */
  waitsBetweenTurns?: boolean;
  /** What the runtime writes to stderr when it aborts for lack of memory. */
  outOfMemory: RegExp;
  /** Replaces `LEFTOVER_MB`, for a runtime that grows in its first games and then reuses that memory. */
  leftoverMb?: number;
}

export type MakeRuntime = (memoryMb: number, clock: ClockId) => Promise<Runtime>;

/** A runtime that has no runner of ours inside the process starts and watches it in its own way. */
export type Launcher = MakeRuntime | { launch(launch: Launch): Promise<Launched> };
