// One game of a native bot. No code of ours runs in its process: we speak to its standard input and output, and measure
// it from outside.
import { hash } from "node:crypto";
import { constants } from "node:os";
import { Crash, SandboxError } from "../../errors.ts";
import type { Child, Exit } from "../../jail/child.ts";
import { KILLED_EXIT_CODE } from "../../jail/seccomp.ts";
import { type Breach, Watchdog } from "../../jail/watchdog.ts";
import { ANSWER_CHARS } from "../../limits.ts";
import { printedError } from "../../printed-error.ts";
import { safeText } from "../../text.ts";
import type { BotFault, Turn, TurnResult } from "../../types.ts";
import { type BotRunner, outOfMemory, outOfTime } from "../runner.ts";
import { KERNEL_TICK_MS, type ProcessMeter } from "./meter.ts";
import { Answers, ErrorOutput } from "./output.ts";

const OUT_OF_MEMORY =
  /MemoryError|OutOfMemory|out of memory|Out of memory( \(|!| in)|Out_of_memory|bad_alloc|[Cc]annot allocate memory|failed to allocate|Allowed memory size|[Hh]eap exhausted|memory allocation of/;
/** The shell's exit codes for a program that it could not start. */
const NOT_STARTED = /^exit code 12[67]$/;
/** A bot that never reads would have us hold all its input. Past this, it is sent no more. */
const MOST_UNREAD_BYTES = 16 * 2 ** 20;
const LAST_TURN_POLL_MS = 2;

export interface Started {
  /** It waits for a line with the seed, and then becomes the bot. */
  child: Child;
  meter: ProcessMeter;
  memoryMb: number;
  /** What the language's own runtime may take besides. */
  headroomMb: number;
  /** The upload's files, by which a stack is read. */
  paths: readonly string[];
  onLog: (text: string) => void;
}

export class ProgramRunner implements BotRunner {
  readonly mayHaveUsedChance = true;
  readonly takesBatches = false;
  readonly playsOneGame = true;
  readonly hasLeftovers = false;
  readonly ownMb = 0;
  readonly #started: Started;
  readonly #answers = new Answers();
  readonly #errors: ErrorOutput;
  #watchdog: Watchdog | undefined;
  #pending: (PromiseWithResolvers<TurnResult> & { turn: Turn }) | undefined;
  #poll: NodeJS.Timeout | undefined;
  #limitMs = 0;
  /** Its clock at its latest answer. All that it uses from then on counts toward its next move. */
  #answeredAtMs: number;
  /** The clock lags while a thread runs, so this much of the next move's time may be the last move's, which had room for it. */
  #lagMs = 0;
  #isPaused = false;
  #isStopped = false;
  /** Why the process is ending. The first reason stands. */
  #end: BotFault | SandboxError | undefined;
  #hasExited = false;
  /** Whether it ended by itself, and wasn't killed by us. */
  #hasQuit = false;

  constructor(started: Started) {
    const { child, meter, onLog } = started;
    this.#started = started;
    this.#answeredAtMs = meter.cpuMs();
    this.#errors = new ErrorOutput((text) => this.#isStopped || onLog(text));
    child.onBytes("stderr", (bytes) => this.#errors.add(bytes));
    child.onBytes("stdout", (bytes) => {
      this.#answers.add(bytes);
      // After the other pipe has been read too, so that a turn's log is whole.
      setImmediate(() => this.#settleIfAnswered());
    });
    child.exited.then((exit) => this.#onExit(exit));
  }

  get isSpent(): boolean {
    return this.#watchdog !== undefined;
  }

  turn(turn: Turn, seed: string | undefined): Promise<TurnResult> {
    if (this.#pending) return Promise.reject(new SandboxError("A bot was given two turns at once."));
    const { child, meter, memoryMb, headroomMb } = this.#started;
    if (seed !== undefined && !this.#hasExited) {
      this.#watchdog = new Watchdog(meter, memoryMb + headroomMb, (breach) => this.#onBreach(breach));
      child.sendLine(`${hash("sha256", seed, "buffer").readUInt32BE() >>> 1}`);
    }
    const pending = { ...Promise.withResolvers<TurnResult>(), turn };
    this.#pending = pending;
    this.#begin(turn);
    return pending.promise;
  }

  async weigh(): Promise<void> {}

  freeze(): boolean {
    return false;
  }

  thaw(): void {}

  stop(): Promise<void> {
    this.#isStopped = true;
    return this.#kill(new SandboxError("The bot's process was stopped."));
  }

  #begin({ input, cpuMs, freeSleepMs, isLast }: Turn): void {
    const { child, meter } = this.#started;
    this.#lagMs = Math.min(this.#lagMs, meter.cpuMs() - this.#answeredAtMs);
    this.#limitMs = cpuMs;
    this.#watchdog?.beginTurn(cpuMs, freeSleepMs);
    // A function's view comes without the line end that its driver reads up to.
    if (child.unreadBytes < MOST_UNREAD_BYTES) child.write(input.endsWith("\n") ? input : `${input}\n`);
    if (this.#isPaused) this.#setPaused(false);
    if (isLast) this.#poll = setInterval(() => meter.isAsleep() && this.#settleAnswer(""), LAST_TURN_POLL_MS);
    this.#settleIfAnswered();
  }

  #settleIfAnswered(): void {
    if (!this.#pending || (this.#end && !this.#hasExited)) return;
    // A bot that was killed has no answer, but one that ended by itself may have given it first.
    const answer = this.#end && !this.#hasQuit ? undefined : this.#answers.take(this.#pending.turn.lastLine);
    if (answer !== undefined) this.#settleAnswer(answer);
    else if (this.#end instanceof SandboxError) this.#takePending()?.reject(this.#end);
    else if (this.#end) this.#takePending()?.resolve({ fault: this.#end, ...this.#measure() });
    else if (this.#answers.isTooLong)
      this.#kill({ kind: "error", message: `The answer is longer than ${ANSWER_CHARS} characters.` });
  }

  #measure(): { cpuMs: number; sleptMs: number } {
    const { sleptMs = 0, chargedSleepMs = 0 } = this.#watchdog ?? {};
    return { cpuMs: this.#started.meter.cpuMs() - this.#answeredAtMs + chargedSleepMs, sleptMs };
  }

  #settleAnswer(answer: string): void {
    const { meter } = this.#started;
    // Threads that ran on would only be charged to the next move.
    if (!this.#hasExited && meter.hasThreads()) this.#setPaused(true);
    const measured = this.#measure();
    const chargedSleepMs = this.#watchdog?.chargedSleepMs ?? 0;
    const roomMs = this.#limitMs - (measured.cpuMs - this.#lagMs);
    this.#answeredAtMs += measured.cpuMs - chargedSleepMs;
    this.#lagMs = Math.min(KERNEL_TICK_MS, roomMs);
    this.#watchdog?.endTurn();
    const pending = this.#takePending();
    if (!pending) return;
    if (roomMs < 0) pending.resolve({ fault: outOfTime(this.#limitMs, chargedSleepMs > 0), ...measured });
    else pending.resolve({ answer, ...measured });
  }

  #setPaused(isPaused: boolean): void {
    this.#isPaused = isPaused;
    void this.#started.child.signal(isPaused ? "SIGSTOP" : "SIGCONT");
  }

  #onBreach(breach: Breach): void {
    const watchdog = this.#watchdog as Watchdog;
    const wasWaiting =
      breach === "sleep" || (breach === "cpu" && watchdog.chargedSleepMs > watchdog.usedMs / 2);
    const { lastLine } = this.#pending?.turn ?? {};
    const answer = lastLine === undefined ? "a whole line" : `the line "${lastLine}"`;
    if (wasWaiting)
      this.#kill({
        kind: "timeout",
        message: `Slept or waited instead of answering. Write ${answer}, and flush it.`,
      });
    else if (breach === "cpu") this.#kill(outOfTime(this.#limitMs, watchdog.chargedSleepMs > 0));
    else if (breach === "memory") this.#kill(outOfMemory(this.#started.memoryMb));
    else this.#kill(new SandboxError("The machine didn't run a bot's process for minutes."));
  }

  #onExit({ status }: Exit): void {
    this.#hasQuit = !this.#end;
    this.#end ??= this.#reasonFor(status);
    this.#hasExited = true;
    this.#watchdog?.stop();
    this.#started.meter.close();
    this.#settleIfAnswered();
  }

  /** As process 1 of its jail, a bot can't kill itself, and its filter keeps it from exiting as if it had been killed. */
  #reasonFor(status: string): BotFault | SandboxError {
    const { end } = this.#errors;
    const code = Number(/^exit code (\d+)$/.exec(status)?.[1] ?? KILLED_EXIT_CODE);
    const died = safeText(`A bot's process died (${status}: ${end.trim()}).`, 1000);
    if (code === KILLED_EXIT_CODE || !this.isSpent) return new SandboxError(died);
    if (NOT_STARTED.test(status)) return new Crash(died);
    const error = printedError(end, this.#started.paths);
    if (code !== 0 && OUT_OF_MEMORY.test(error?.message ?? end.slice(-200)))
      return outOfMemory(this.#started.memoryMb);
    const [signal] = Object.entries(constants.signals).find(([, number]) => number === code - 128) ?? [];
    const message = signal
      ? `The program crashed, with ${signal}.`
      : `The program ended, with exit code ${code}, before the game did.`;
    return { kind: "error", message, ...error };
  }

  /** The turn is settled at the exit, when the last of the log has arrived. */
  #kill(reason: BotFault | SandboxError): Promise<void> {
    this.#end ??= reason;
    this.#watchdog?.stop();
    clearInterval(this.#poll);
    return this.#started.child.kill();
  }

  #takePending(): PromiseWithResolvers<TurnResult> | undefined {
    const pending = this.#pending;
    this.#pending = undefined;
    clearInterval(this.#poll);
    return pending;
  }
}
