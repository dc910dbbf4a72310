import type { Command } from "../process/command.ts";
import type { ChargedThreads } from "../process/meter.ts";
import type { BuildResult, LanguageId, Source } from "../types.ts";

export interface Language {
  id: LanguageId;
  /** What the host must do before this language works, or null if it works. */
  missing(): Promise<string | null>;
  /** Any tool that reads the source runs in a child process. */
  build(source: Source, kit: URL): Promise<BuildResult>;
  runtime(memoryMb: number): Promise<Runtime>;
}

export interface Runtime {
  /** Starts a runner, which speaks as `messages.ts` says. */
  command: Command;
  chargedThreads: ChargedThreads;
  /** What the runtime writes to stderr when it aborts for lack of memory. */
  outOfMemory: RegExp;
  /** In place of `LEFTOVER_MB`, for a runtime that reuses what it has grown by. */
  leftoverMb?: number;
}
