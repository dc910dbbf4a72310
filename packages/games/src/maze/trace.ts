// A replay's `setup` is a `Summary`, and its `moves` are `TracedCall`s.
import type { Json, Replay } from "../types.ts";
import type { CallName } from "./names.ts";
import type { Options } from "./options.ts";
import { Run } from "./run.ts";

export type Reason = "goal" | "ticks" | "returned" | "error" | "idle" | "time";

export const ENDINGS: Record<Reason, string> = {
  goal: "The goal is reached.",
  ticks: "The ticks have run out.",
  returned: "The program has ended.",
  error: "The program has failed.",
  idle: "The program idles.",
  time: "The program is out of time.",
};

export type Summary = {
  seed: string;
  options: Options;
  /** Once the run has ended. */
  result?: { gold: number; ticks: number; lastPaymentTick: number; reason: Reason };
};

/** A refused call has no arguments, since they are the bot's own text. */
export type TracedCall = [name: CallName, args: Json[], value: Json, ticksAfter: number];

/** Plays the calls again, and throws if one gives another value. `onCall` sees the run after each. */
export function retrace({ setup, moves }: Replay, onCall: (run: Run) => void = () => {}): Run {
  const { seed, options } = setup as Summary;
  const run = new Run(seed, options);
  for (const [index, [name, args, value, ticksAfter]] of (moves as TracedCall[]).entries()) {
    const effect = run.call(name, args);
    if (JSON.stringify(effect?.value) !== JSON.stringify(value) || run.ticks > ticksAfter) {
      throw new Error(`Call ${index + 1}, ${name}, doesn't give what the trace says.`);
    }
    // A long trace leaves out calls that change nothing but the clock.
    if (run.lastPaymentTick === run.ticks) run.lastPaymentTick = ticksAfter;
    run.ticks = ticksAfter;
    onCall(run);
  }
  return run;
}

export const rescore = (replay: Replay): number[] => [retrace(replay).score];
