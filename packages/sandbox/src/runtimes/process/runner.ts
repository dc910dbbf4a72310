// One game of a native bot. No code of ours runs in its process: we speak to its standard input and output, and measure
// it from outside.
import { hash } from "node:crypto";
import { constants } from "node:os";
import { StringDecoder } from "node:string_decoder";
import { Crash, SandboxError } from "../../errors.ts";
import type { Child, Exit } from "../../jail/child.ts";
import { KILLED_EXIT_CODE } from "../../jail/seccomp.ts";
import { Watchdog } from "../../jail/watchdog.ts";
import { STACK_CHARS } from "../../limits.ts";
import { printedError } from "../../printed-error.ts";
import { safeText } from "../../text.ts";
import type { Answer, BotFault, Turn, TurnResult } from "../../types.ts";
import { Answers, endedEarly, flushAdvice, hasAnswered, TOO_LONG } from "../answers.ts";
import { LogSender } from "../log-sender.ts";
import { BotRunner, type Launch, outOfMemory, outOfTime } from "../runner.ts";
import { KERNEL_TICK_MS, type ProcessMeter } from "./meter.ts";

const OUT_OF_MEMORY =
  /MemoryError|OutOfMemory|out of memory|Out of memory( \(|[!.]| in)|Out_of_memory|bad_alloc|[Cc]annot allocate memory|failed to allocate|Allowed memory size|[Hh]eap exhausted|memory allocation of/;
/** The shell's exit codes for a program that it could not start. */
const NOT_STARTED = /^exit code 12[67]$/;
/** A bot that never reads would have us hold all its input. Past this, it is sent no more. */
const MOST_UNREAD_BYTES = 16 * 2 ** 20;
const LAST_TURN_POLL_MS = 2;
/** Messages for the signals whose names would mislead. The filter sends SIGSYS only for an attempt to exit with code 137. */
const CRASHES: Record<string, string> = {
  SIGABRT: "The program aborted.",
  SIGSEGV: "The program crashed, with SIGSEGV: a bad pointer, a stack overflow or an abort.",
  SIGSYS: endedEarly(KILLED_EXIT_CODE),
};

export interface Terms extends Pick<Launch, "memoryMb" | "onLog"> {
  /** What the language's own runtime may take besides its memory. */
  headroomMb: number;
  /** The upload's files, by which a stack is read. */
  paths: readonly string[];
}

interface Started extends Terms {
  /** It waits for a line with the seed, and then becomes the bot. */
  child: Child;
  meter: ProcessMeter;
  isOneMove?: boolean;
}

export class ProgramRunner extends BotRunner<Answer> {
  /** The answer of a program that plays one move: all that it printed before it exited. */
  #output: string | undefined;
  readonly #started: Started;
  readonly #log: LogSender;
  readonly #answers = new Answers();
  /** The end of its standard error, which may say why it died. */
  #lastWords = Buffer.alloc(0);
  #lastLine: string | undefined;
  #poll: NodeJS.Timeout | undefined;
  /** Its clock at its latest answer. All that it uses from then on counts toward its next move. */
  #answeredAtMs: number;
  /** The clock lags while a thread runs, so this much of the next move's time may be the last move's, which had room for it. */
  #lagMs = 0;
  #isPaused = false;
  #isStopped = false;
  /** Whether it ended by itself, and wasn't killed by us. */
  #hasQuit = false;

  constructor(started: Started) {
    const { child, meter, memoryMb, onLog } = started;
    super(child, memoryMb);
    this.#started = started;
    this.#answeredAtMs = meter.cpuMs();
    this.#log = new LogSender((text) => this.#isStopped || onLog(text, 0));
    const [output, errors] = [new StringDecoder(), new StringDecoder()];
    child.onBytes("stderr", (bytes) => {
      this.#log.add(errors.write(bytes));
      this.#lastWords = Buffer.concat([this.#lastWords, bytes.subarray(-STACK_CHARS)]).subarray(-STACK_CHARS);
    });
    child.onBytes("stdout", (bytes) => {
      this.#answers.add(output.write(bytes));
      if (started.isOneMove) meter.cpuMs(); // Its clock can't be read once it has ended.
      // After the other pipe has been read too, so that a turn's log is whole.
      setImmediate(() => this.#settleIfAnswered());
    });
  }

  get isSpent(): boolean {
    return this.watchdog !== undefined;
  }

  turn({ input, cpuMs, freeSleepMs, isLast, lastLine }: Turn, seed: string | undefined): Promise<TurnResult> {
    const { child, meter, memoryMb, headroomMb, isOneMove } = this.#started;
    return this.await(() => {
      if (seed !== undefined && !this.hasExited) {
        this.watchdog = new Watchdog(meter, memoryMb + headroomMb, this.onBreach);
        child.write(`${nativeSeedOf(seed)}\n`);
      }
      this.#lagMs = Math.min(this.#lagMs, meter.cpuMs() - this.#answeredAtMs);
      [this.limitMs, this.#lastLine] = [cpuMs, lastLine];
      this.watchdog?.beginTurn(cpuMs, freeSleepMs);
      if (isOneMove) child.end(input);
      // A function's view comes without the line end that its driver reads up to.
      else if (child.unreadBytes < MOST_UNREAD_BYTES)
        child.write(input === "" || input.endsWith("\n") ? input : `${input}\n`);
      if (this.#isPaused) this.#setPaused(false);
      if (isLast)
        this.#poll = setInterval(
          () => !this.end && meter.isAsleep() && this.#settleAnswer(""),
          LAST_TURN_POLL_MS,
        );
      this.#settleIfAnswered();
    });
  }

  override stop(): Promise<void> {
    this.#isStopped = true;
    return super.stop();
  }

  protected override settle(result: TurnResult | Error): void {
    clearInterval(this.#poll);
    this.#log.flush();
    super.settle(result);
  }

  protected sleptFault(): BotFault {
    return {
      kind: "timeout",
      message: `Slept or waited instead of answering. ${flushAdvice(this.#lastLine)}`,
    };
  }

  protected onExit({ status }: Exit): void {
    this.#hasQuit = !this.end;
    this.end ??= this.#reasonFor(status);
    if (this.#hasQuit && /^exit code (\d\d?|1[01]\d|255)$/.test(status)) this.#takeLastWords(status);
    this.#started.meter.close();
    this.#settleIfAnswered();
  }

  /** Takes what a program that exited by itself has left: an unfinished last line, or after a single move all its output. */
  #takeLastWords(status: string): void {
    const code = Number(status.split(" ").at(-1));
    this.#answers.end();
    if (
      !this.#started.isOneMove ||
      !hasAnswered(this.#answers.takeAll(), code) ||
      (code !== 0 && printedError(this.#lastWords.toString()))
    )
      return;
    if (this.#answers.isTooLong) this.end = TOO_LONG;
    else this.#output = this.#answers.takeAll();
  }

  #settleIfAnswered(): void {
    const { end } = this;
    if (!this.pending || (end && !this.hasExited)) return;
    // A bot that was killed has no answer, but one that ended by itself may have given it first.
    const answer =
      this.#started.isOneMove || (end && !this.#hasQuit) ? this.#output : this.#answers.take(this.#lastLine);
    if (answer !== undefined) this.#settleAnswer(answer);
    else if (end) this.settle(end instanceof SandboxError ? end : { fault: end, ...this.#measure() });
    else if (this.#answers.isTooLong) this.kill(TOO_LONG);
  }

  #measure(): { cpuMs: number; sleptMs: number } {
    const { sleptMs = 0, chargedSleepMs = 0 } = this.watchdog ?? {};
    return { cpuMs: this.#started.meter.cpuMs() - this.#answeredAtMs + chargedSleepMs, sleptMs };
  }

  #settleAnswer(answer: string): void {
    // Threads that ran on would only be charged to the next move.
    if (!this.hasExited && this.#started.meter.hasThreads()) this.#setPaused(true);
    const measured = this.#measure();
    const chargedSleepMs = this.watchdog?.chargedSleepMs ?? 0;
    const roomMs = this.limitMs - (measured.cpuMs - this.#lagMs);
    this.#answeredAtMs += measured.cpuMs - chargedSleepMs;
    this.#lagMs = Math.min(KERNEL_TICK_MS, roomMs);
    this.watchdog?.endTurn();
    this.settle(
      roomMs < 0
        ? { fault: outOfTime(this.limitMs, chargedSleepMs > 0), ...measured }
        : { answer, ...measured },
    );
  }

  #setPaused(isPaused: boolean): void {
    this.#isPaused = isPaused;
    void this.child.signal(isPaused ? "SIGSTOP" : "SIGCONT");
  }

  /** Its jail keeps a bot from killing itself, and from exiting as if it had been killed. */
  #reasonFor(status: string): BotFault | SandboxError {
    const end = this.#lastWords.toString();
    const code = Number(/^exit code (\d+)$/.exec(status)?.[1] ?? KILLED_EXIT_CODE);
    const died = safeText(`A bot's process died (${status}: ${end.trim()}).`, 1000);
    if (code === KILLED_EXIT_CODE || !this.isSpent) return new SandboxError(died);
    if (NOT_STARTED.test(status)) return new Crash(died);
    const error = printedError(end, this.#started.paths);
    if (code !== 0 && OUT_OF_MEMORY.test(error?.message ?? end.slice(-200)))
      return outOfMemory(this.#started.memoryMb);
    const [signal] = Object.entries(constants.signals).find(([, number]) => number === code - 128) ?? [];
    const message = signal ? (CRASHES[signal] ?? `The program crashed, with ${signal}.`) : endedEarly(code);
    return { kind: "error", message, ...error };
  }
}

/** What a native bot finds in `HILLTOP_SEED`. */
export const nativeSeedOf = (seed: string): number => hash("sha256", seed, "buffer").readUInt32BE() >>> 1;
