import type { filters } from "./seccomp.ts";

/** A program to run on untrusted input. It inherits no environment. */
export interface Command {
  argv: readonly [string, ...string[]];
  env?: Readonly<Record<string, string>>;
  /** Executables and addons that it loads, besides `argv[0]`. The jail shows them and their libraries. */
  binaries?: readonly string[];
  /** Other files and folders that the jail shows, read-only. */
  files?: readonly string[];
  /** The jail has no /proc. For a tool that finds itself there, this is where `/proc/self/exe` points. */
  selfPath?: string;
  /** Set for whatever has no isolate of its own. Without the jail it is refused. */
  needsJail?: boolean;
  /** Gives it a /proc of its own. */
  hasProc?: boolean;
  /** Which system calls it may make. By default it is `runner`. */
  filter?: keyof typeof filters;
  /** The size of its private `/tmp`. */
  scratchBytes?: number;
  /** The size of its stack, and how far it may raise that. By default both are `STACK_KB`. */
  stackMb?: { usual: number | undefined; most: number };
  /** A cap that the kernel sets on each process's writable memory. */
  dataMb: number;
  /** A cap that the kernel sets on each process's CPU time. */
  cpuSeconds?: number;
}

export function environmentOf(command: Command): Record<string, string> {
  return { TZ: "UTC", ...command.env };
}
