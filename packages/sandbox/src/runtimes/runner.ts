// What all kinds of bot process have in common, on the parent's side: a watchdog, one turn at a time, and an end that has a reason.
import { SandboxError } from "../errors.ts";
import type { Child, Exit } from "../jail/child.ts";
import type { Breach, Watchdog } from "../jail/watchdog.ts";
import { SLEEP_MS } from "../limits.ts";
import type { Answer, BotFault, ClockId, Follow, Turn, TurnResult } from "../types.ts";

export interface Launch {
  artefact: Uint8Array;
  variables?: Record<string, string> | undefined;
  memoryMb: number;
  /** More memory, in a process that is to hold copies of the bot, for what they need while they are fresh. */
  copiesMb?: number | undefined;
  /** By default it is `cpu`. */
  clock?: ClockId | undefined;
  /** Set for a native program that is started for each move. */
  isForMoves?: boolean;
  onLog: (text: string, instance: number) => void;
}

/** A bot that can be given turns. */
export type Launched = Pick<BotRunner, "isSpent" | "turn" | "stop">;

export type Faulted = Exclude<TurnResult, Answer>;

/** A process that has a bot loaded. It decides whose fault its end is. `Success` is what a turn gives if the process survives it. */
export abstract class BotRunner<Success = unknown> {
  protected readonly child: Child;
  protected readonly memoryMb: number;
  protected watchdog: Watchdog | undefined;
  protected limitMs = 0;
  protected pending: { resolve(result: Success | Faulted): void; reject(error: unknown): void } | undefined;
  /** Why the process is ending. The first reason stands. */
  protected end: BotFault | SandboxError | undefined;
  protected hasExited = false;

  constructor(child: Child, memoryMb: number) {
    this.child = child;
    this.memoryMb = memoryMb;
    child.exited.then((exit) => {
      this.watchdog?.stop();
      this.hasExited = true;
      this.onExit(exit);
    });
  }

  /** Whether a new game needs a new process. */
  abstract get isSpent(): boolean;

  /** A `seed` starts a new game. */
  abstract turn(turn: Turn, seed: string | undefined, follow?: Follow): Promise<TurnResult>;

  /** Gives the end its reason if it has none yet, and settles the pending turn. */
  protected abstract onExit(exit: Exit): void;

  /** For a bot that has used its time up without running. */
  protected abstract sleptFault(): BotFault;

  stop(): Promise<void> {
    return this.kill(new SandboxError("The bot's process was stopped."));
  }

  /** Starts a turn by `begin`, and resolves when that is settled. */
  protected await(begin: () => void): Promise<Success | Faulted> {
    if (this.pending) return Promise.reject(new SandboxError("A bot was given two turns at once."));
    return new Promise((resolve, reject) => {
      this.pending = { resolve, reject };
      begin();
    });
  }

  protected settle(result: Success | Faulted | Error): void {
    const { pending } = this;
    this.pending = undefined;
    if (result instanceof Error) pending?.reject(result);
    else pending?.resolve(result);
  }

  protected readonly onBreach = (breach: Breach): void => {
    if (breach === "cpu") this.kill(outOfTime(this.limitMs, !!this.watchdog?.chargedSleepMs));
    else if (breach === "memory") this.kill(outOfMemory(this.memoryMb));
    else if (breach === "sleep") this.kill(this.sleptFault());
    else this.kill(new SandboxError("The machine didn't run a bot's process for minutes."));
  };

  /** The turn is settled at the exit, when the last of the log has arrived. */
  protected kill(reason: BotFault | SandboxError): Promise<void> {
    this.end ??= reason;
    this.watchdog?.stop();
    return this.child.kill();
  }
}

export function outOfTime(limitMs: number, countedSleep: boolean): BotFault {
  const message = countedSleep
    ? `Took more than ${limitMs} ms for a move. Sleep counts too, beyond ${SLEEP_MS / 1000} s a game.`
    : `Used more than ${limitMs} ms of CPU time for a move.`;
  return { kind: "timeout", message };
}

export function outOfMemory(memoryMb: number): BotFault {
  return { kind: "memory", message: `Used more than ${memoryMb} MB of memory.` };
}
