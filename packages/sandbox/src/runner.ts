import { Crash, SandboxError } from "./errors.ts";
import { type Child, describeExit, type Exit } from "./jail/child.ts";
import { type Meter, makeMeter, ROUNDING_MS } from "./jail/meter.ts";
import { KILLED_EXIT_CODE } from "./jail/seccomp.ts";
import { type Breach, Watchdog } from "./jail/watchdog.ts";
import { LEFTOVER_MB, MEMORY_HEADROOM_MB, RUNNER_LINE_CHARS, STALL_MS } from "./limits.ts";
import { isOneLine, type ParentMessage, type RunnerMessage } from "./messages.ts";
import { parseMessage } from "./parse-message.ts";
import { type BotRunner, outOfMemory, outOfTime } from "./runtimes/runner.ts";
import type { Runtime } from "./runtimes/runtime.ts";
import { safeText } from "./text.ts";
import type { BotFault, Follow, Turn, TurnResult } from "./types.ts";

/** `isBatch` marks an input that holds the turns of several games. */
type RunnerTurn = Turn & { isBatch?: boolean };
type Result = Extract<RunnerMessage, { cpuMs: number }>;

/** The signals by which a person, a supervisor or the kernel ends a process, also as bubblewrap and Java report them. */
const ENDED_FROM_OUTSIDE = /^(SIG(HUP|INT|KILL|TERM)|exit code (129|130|137|143))$/;

/** A process in which code of ours loads the bot, and speaks as `messages.ts` says. */
export class Runner implements BotRunner {
  readonly playsOneGame = false;
  mayHaveUsedChance = true;
  takesBatches = false;
  #trapsChance = false;
  readonly #child: Child;
  readonly #runtime: Runtime;
  readonly #memoryMb: number;
  readonly #onLog: (text: string) => void;
  readonly #ready = Promise.withResolvers<void>();
  #watchdog: Watchdog | undefined;
  #meter: Meter | undefined;
  #meteredMs = 0;
  #baselineMb = 0;
  #limitMs = 0;
  /** What the latest turn in full said, and a short one leaves out. */
  #manner: { lastLine?: string; moveCpuMs: number } = { moveCpuMs: 0 };
  #pending: PromiseWithResolvers<TurnResult> | undefined;
  #follow: Follow | undefined;
  #settledTurns = 0;
  /** Why the process is ending. The first reason stands. */
  #end: BotFault | SandboxError | undefined;
  #hasBegun = false;
  #hasExited = false;
  #isFrozen = false;
  #isUnconfined = false;
  /** Whether a bot that can reach the runner has run. From then on, the process is the bot. */
  #isTainted = false;

  constructor(child: Child, runtime: Runtime, memoryMb: number, onLog: (text: string) => void) {
    this.#child = child;
    this.#runtime = runtime;
    this.#memoryMb = memoryMb;
    this.#onLog = onLog;
    child.listen(
      RUNNER_LINE_CHARS,
      (line) => this.#onLine(line),
      () => this.#onMisconduct("wrote too long a message"),
    );
    child.exited.then((exit) => this.#onExit(exit));
  }

  /** Whether a new game needs a new process. After a death that is our fault, the next turn reports it. */
  get isSpent(): boolean {
    if (this.#isTainted || this.#pending || this.#end instanceof Crash) return true;
    return this.#end !== undefined && (this.#isFrozen || !(this.#end instanceof SandboxError));
  }

  get ownMb(): number {
    return this.#watchdog?.reading?.ownMb ?? 0;
  }

  get hasLeftovers(): boolean {
    if (this.#end) return false;
    return (
      (this.#watchdog?.reading?.rssMb ?? 0) > this.#baselineMb + (this.#runtime.leftoverMb ?? LEFTOVER_MB)
    );
  }

  async load(artefact: Uint8Array, copiesMb = 0): Promise<void> {
    const base64 = Buffer.from(artefact).toString("base64");
    this.#child.send<ParentMessage>({ type: "load", artefact: base64, memoryMb: this.#memoryMb, copiesMb });
    const timer = setTimeout(() => this.#onBreach("stall"), STALL_MS);
    await this.#ready.promise.finally(() => clearTimeout(timer));

    const pid = await this.#child.pid;
    const meter = pid === undefined ? null : makeMeter(pid, this.#runtime.chargedThreads);
    const baseline = await meter?.read();
    if (!meter || !baseline || this.#end) throw new SandboxError("A bot's process can't be watched.");
    this.#meter = meter;
    this.#meteredMs = baseline.cpuMs;
    this.#baselineMb = baseline.rssMb;
    const maxRssMb = baseline.rssMb + this.#memoryMb + copiesMb + MEMORY_HEADROOM_MB;
    this.#watchdog = new Watchdog(
      meter,
      maxRssMb,
      (breach) => this.#onBreach(breach),
      this.#runtime.waitsBetweenTurns,
    );
    this.#watchdog.reading = baseline;
  }

  turn(turn: RunnerTurn, seed: string | undefined, follow?: Follow): Promise<TurnResult> {
    if (this.#pending) return Promise.reject(new SandboxError("A bot was given two turns at once."));
    const pending = Promise.withResolvers<TurnResult>();
    this.#pending = pending;
    this.#follow = follow;
    if (seed !== undefined) this.mayHaveUsedChance = !this.#trapsChance;
    this.#isTainted = this.#isUnconfined;
    this.#hasBegun = true;
    this.#begin(turn, seed);
    return pending.promise;
  }

  /** Brings `hasLeftovers` up to date. The watchdog's latest reading may be older than the last game. */
  async weigh(): Promise<void> {
    const reading = this.#end ? null : await this.#meter?.read();
    if (reading && this.#watchdog) this.#watchdog.reading = reading;
  }

  freeze(): boolean {
    if (this.#end || this.#pending || this.isSpent || this.hasLeftovers) return false;
    this.#isFrozen = true;
    this.#watchdog?.stop();
    this.#child.signal("SIGSTOP");
    return true;
  }

  thaw(): void {
    if (!this.#isFrozen) return;
    this.#isFrozen = false;
    this.#child.signal("SIGCONT");
    this.#watchdog?.start();
  }

  stop(): Promise<void> {
    return this.#kill(new SandboxError("The bot's process was stopped."));
  }

  #begin(
    { input, lastLine, cpuMs, moveCpuMs = cpuMs, freeSleepMs, isBatch }: RunnerTurn,
    seed?: string,
  ): void {
    this.#limitMs = cpuMs;
    this.#watchdog?.beginTurn(cpuMs, freeSleepMs);
    if (this.#hasExited) this.#reportEnd();
    else if (seed === undefined && this.#isLike(lastLine, moveCpuMs) && isOneLine(input))
      this.#child.sendLine(`>${input}`);
    else {
      this.#manner = { lastLine, moveCpuMs };
      this.#child.send<ParentMessage>({ type: "turn", input, seed, isBatch, ...this.#manner });
    }
  }

  #isLike(lastLine: string | undefined, moveCpuMs: number): boolean {
    return this.#manner.lastLine === lastLine && this.#manner.moveCpuMs === moveCpuMs;
  }

  #onLine(line: string): void {
    const message = parseMessage(line);
    if (message?.type === "log") this.#onLog(message.text);
    else if (message?.type === "chance") this.mayHaveUsedChance = true;
    else if (this.#end) return;
    else if (message?.type === "ready") {
      this.#isUnconfined ||= message.isUnconfined === true;
      this.#trapsChance = message.trapsChance === true && !this.#isUnconfined;
      this.takesBatches = message.takesBatches === true && !this.#isUnconfined;
      this.#ready.resolve();
    } else if (!message || !this.#pending) this.#onMisconduct("broke the protocol");
    else if (this.#isTainted) this.#onDoubtfulResult(message);
    else this.#onResult(message);
  }

  /** The meter also counts the bot's other threads, and what it did on the opponent's turn. */
  async #onDoubtfulResult(message: Result): Promise<void> {
    const settled = this.#settledTurns;
    const totalMs = (await this.#meter?.read())?.cpuMs ?? this.#meteredMs;
    if (this.#end || settled !== this.#settledTurns) return;
    const cpuMs = Math.max(message.cpuMs, totalMs - this.#meteredMs - ROUNDING_MS);
    this.#meteredMs = totalMs;
    this.#onResult({ ...message, cpuMs });
  }

  #onMisconduct(deed: string): void {
    if (this.#isTainted) this.#kill({ kind: "error", message: `The bot's process ${deed}.` });
    else this.#kill(new (this.#hasBegun ? Crash : SandboxError)(`A bot's process ${deed}.`));
  }

  #onResult(message: Result): void {
    const { sleptMs = 0, chargedSleepMs = 0 } = this.#watchdog ?? {};
    const cpuMs = message.cpuMs + chargedSleepMs;
    if (message.type === "fault" && message.fault.kind === "memory") this.#kill(outOfMemory(this.#memoryMb));
    else if (cpuMs > this.#limitMs) this.#settle({ fault: this.#outOfTime(), cpuMs, sleptMs });
    else if (message.type === "fault") this.#settle({ fault: message.fault, cpuMs, sleptMs });
    else this.#settle({ answer: message.answer, cpuMs, sleptMs });
  }

  #onBreach(breach: Breach): void {
    if (breach === "cpu") this.#kill(this.#outOfTime());
    else if (breach === "memory") this.#kill(outOfMemory(this.#memoryMb));
    else if (breach === "sleep") this.#kill({ kind: "timeout", message: "Slept instead of answering." });
    else this.#kill(new SandboxError("The machine didn't run a bot's process for minutes."));
  }

  #onExit(exit: Exit): void {
    const isCrash = this.#hasBegun && !ENDED_FROM_OUTSIDE.test(exit.status);
    const died = new (isCrash ? Crash : SandboxError)(
      safeText(`A bot's process died (${describeExit(exit)}).`),
    );
    if (this.#runtime.outOfMemory.test(exit.stderr)) this.#end ??= outOfMemory(this.#memoryMb);
    const wasKilled = !exit.status.startsWith("exit code") || exit.status === `exit code ${KILLED_EXIT_CODE}`;
    const quit: BotFault = { kind: "error", message: `The bot ended its process, with ${exit.status}.` };
    this.#end ??= this.#isTainted && !wasKilled ? quit : died;
    this.#hasExited = true;
    this.#watchdog?.stop();
    this.#ready.reject(this.#end instanceof SandboxError ? this.#end : died);
    this.#reportEnd();
  }

  /** The turn is settled at the exit, when the last of the log has arrived. */
  #kill(reason: BotFault | SandboxError): Promise<void> {
    this.#end ??= reason;
    this.#watchdog?.stop();
    return this.#child.kill();
  }

  #reportEnd(): void {
    if (this.#end instanceof SandboxError) this.#takePending()?.reject(this.#end);
    else if (this.#end) this.#settle({ fault: this.#end, cpuMs: this.#watchdog?.usedMs ?? 0 });
  }

  #settle(result: TurnResult): void {
    this.#watchdog?.endTurn(result.cpuMs);
    this.#settledTurns++;
    try {
      const next = "answer" in result ? this.#follow?.(result) : undefined;
      if (next) this.#begin(next);
      else this.#takePending()?.resolve(result);
    } catch (error) {
      this.#takePending()?.reject(error);
    }
  }

  #takePending(): PromiseWithResolvers<TurnResult> | undefined {
    const pending = this.#pending;
    this.#pending = undefined;
    this.#follow = undefined;
    return pending;
  }

  #outOfTime(): BotFault {
    return outOfTime(this.#limitMs, !!this.#watchdog?.chargedSleepMs);
  }
}
