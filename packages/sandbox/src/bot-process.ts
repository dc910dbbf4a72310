// Each bot runs in a disposable child process, its runner. The runner loads the bot afresh for each game
// and reports the CPU time of each turn. Its parent trusts it with nothing: it watches from outside, and
// kills the process when it passes a limit.
import { Copies, copyMbOf } from "./copies.ts";
import { asSandboxError, Crash, SandboxError } from "./errors.ts";
import { clockRefusal, keyOf, languageOf, variantOf } from "./languages/registry.ts";
import { launch } from "./launch.ts";
import { MESSAGE_CHARS } from "./limits.ts";
import { gatherLines } from "./lines.ts";
import { Log } from "./log.ts";
import type { Ask } from "./messages.ts";
import { printedError } from "./printed-error.ts";
import { prove, startCostOf } from "./prove.ts";
import { type Allowance, type Replied, Runner } from "./runner.ts";
import { MovesRunner } from "./runtimes/process/moves.ts";
import { type Faulted, type Launch, type Launched, outOfTime } from "./runtimes/runner.ts";
import { safeLine } from "./text.ts";
import type { Follow, Program, Start, Turn, TurnResult } from "./types.ts";

export type Terms = Pick<Launch, "memoryMb" | "copiesMb" | "clock">;

/** One bot, for any number of games, one at a time. Call `close` when it is done. */
export class BotProcess {
  readonly #program: Program;
  readonly #terms: Terms;
  #runner: Launched | undefined;
  /** Where each game needs a process, the next is started while a game is played. */
  #spare: Promise<Launched> | undefined;
  #stopping: Promise<unknown> | undefined;
  #starting: Promise<void> | undefined;
  #isClosed = false;
  /** What the bot has logged in this game. */
  journal = new Log();
  #crashedInThisGame = false;
  #crashedInLastGame = false;
  /** Goes out with the game's first turn, which saves a round trip. */
  #unsentSeed: string | undefined;
  #seed = "";
  /** Views that needed no answer. They go out with the next one that does. */
  #unsentInput = "";
  /** How often it has been started for a move in this game. */
  #starts = 0;
  #isForMoves = false;
  #copies: Copies | undefined;
  /** Gets all that its instances log. */
  onLog: Launch["onLog"] = (text) => this.journal.append(text);

  constructor(program: Program, { memoryMb, copiesMb, clock }: Terms) {
    this.#program = program;
    this.#terms = { memoryMb, copiesMb, clock };
  }

  get style(): Program["style"] {
    return this.#program.style;
  }

  get isNative(): boolean {
    return !!variantOf(this.#program).isNative;
  }

  get nullName(): string | undefined {
    return this.style === "function" ? languageOf(this.#program.language).nullName : undefined;
  }

  /** Why it can't play on its clock, if it can't. That is known once it has started, and is then its fault in every game. */
  get refusal(): string | null {
    return clockRefusal(variantOf(this.#program), this.#terms.clock) ?? this.#lasting?.refusal ?? null;
  }

  /** The memory that its process holds. */
  get ownMb(): number {
    return this.#lasting?.ownMb ?? 0;
  }

  get log(): string {
    return this.journal.text;
  }

  /** Its process, if that is of the kind that plays game after game. */
  get #lasting(): Runner | undefined {
    return this.#runner instanceof Runner ? this.#runner : undefined;
  }

  /** Whether its process can take many instances at little cost. It is known once that has started. */
  get sharesCheaply(): boolean {
    return !!this.#lasting?.canShare && !copyMbOf(this.#program);
  }

  /** False if an instance has read neither its seed nor a clock, and so would answer alike on any seed. One that is alone is number 0. */
  mayHaveUsedChance(instance = 0): boolean {
    return (
      !!this.#copies ||
      this.#starts > 0 ||
      (this.#unsentSeed === undefined && (this.#lasting?.mayHaveUsedChance(instance) ?? true))
    );
  }

  /** False if it has met nothing so far that could differ between two runs on one seed, such as a CPU clock. */
  get mayVary(): boolean {
    return this.#copies ? this.#terms.clock !== "counted" : (this.#lasting?.mayVary ?? true);
  }

  /** The next turn meets a fresh bot that has the process to itself, and whose usual source of chance follows from `seed`. */
  async newGame(seed: string, { newProcess = false } = {}): Promise<void> {
    if (!newProcess) [this.#crashedInLastGame, this.#crashedInThisGame] = [this.#crashedInThisGame, false];
    await this.start(newProcess || (await this.#lasting?.hasLeftovers()));
    this.journal = new Log();
    this.#unsentSeed = this.#seed = seed;
    [this.#unsentInput, this.#starts] = ["", 0];
  }

  /** Makes sure that it has a process that is ready. */
  async start(needsNewOne = false): Promise<void> {
    if (this.#copies) await this.#closeCopies();
    if (needsNewOne || !this.#runner || this.#runner.isSpent) {
      this.#starting = this.#respawn().catch(asSandboxError);
      await this.#starting;
    }
    this.#lasting?.thaw();
    this.#unsentSeed = undefined;
  }

  /**
   * A fault of the bot is a result, and ends its game. A fault of ours rejects with `SandboxError`. After a `Crash`,
   * play the game again to find out which it was. With `follow`, the result is that of the last turn.
   */
  turn(turn: Turn, follow?: Follow): Promise<TurnResult> {
    const refusal = this.#terms.clock === "counted" && this.refusal;
    if (refusal) return Promise.resolve({ fault: { kind: "error", message: refusal }, cpuMs: 0 });
    const logStart = this.journal.position;
    return this.#play(turn, follow).then(
      (result) => ("fault" in result ? this.#explainSilence(result, turn, logStart) : result),
      (error) => this.#judge(error),
    );
  }

  /** Plays turns of shared instances. To the watchdog they are all one turn, so together they stay within the bot's limits. */
  ask(asks: readonly Ask[], allowance: Allowance): Promise<Replied | Faulted> {
    const runner = this.#lasting;
    return runner?.canShare
      ? runner.ask(asks, allowance)
      : Promise.reject(new SandboxError("This bot can't share its process."));
  }

  /** Freezes the process until the next game. Returns false if there is no process worth keeping. */
  async rest(): Promise<boolean> {
    await this.#closeCopies();
    // Leftovers don't matter to shared instances, since those are played again alone if anything goes wrong.
    const isTooLarge = (await this.#lasting?.hasLeftovers()) && !this.sharesCheaply;
    return !this.#isClosed && !isTooLarge && !!this.#lasting?.freeze();
  }

  /** Resolves when the process is gone. A turn in flight rejects. */
  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.all([this.#runner?.stop(), this.#closeCopies()]);
    await this.#starting?.catch(() => {});
    await Promise.all([
      this.#stopping,
      this.#spare?.then(
        (spare) => spare.stop(),
        () => {},
      ),
    ]);
  }

  async #askCopies(turn: Turn): Promise<TurnResult> {
    const newHost = (copiesMb?: number): BotProcess => {
      if (this.#isClosed) throw new SandboxError("The bot's process was stopped.");
      return Object.assign(new BotProcess(this.#program, { ...this.#terms, copiesMb }), {
        onLog: this.onLog,
      });
    };
    this.#copies ??= new Copies(this.#program, this.#seed, newHost);
    return this.#copies.turn(turn);
  }

  async #closeCopies(): Promise<void> {
    const copies = this.#copies;
    this.#copies = undefined;
    await copies?.close();
  }

  /** Many starter kits catch any error, print it and wait for the next turn. The error is then what its author needs. */
  #explainSilence(result: Faulted, turn: Turn, logStart: number): TurnResult {
    const wasWaiting = result.fault.kind === "timeout" && (result.cpuMs < turn.cpuMs || result.sleptMs);
    const error = wasWaiting && printedError(this.journal.since(logStart));
    if (!error) return result;
    const message = safeLine(`Gave no answer after this error: ${error.message}`, MESSAGE_CHARS);
    return { ...result, fault: { ...error, kind: "timeout", message } };
  }

  /** A crash is the bot's if it comes again in a new process, while a good bot of its language still plays. */
  async #judge(error: unknown): Promise<TurnResult> {
    if (!(error instanceof Crash)) throw error;
    this.#crashedInThisGame = true;
    if (!this.#crashedInLastGame) throw error;
    const variant = variantOf(this.#program);
    const failure = await prove(variant.playsAs ?? keyOf(variant));
    if (failure !== null) throw new SandboxError(`${error.message} A sample bot fails here too: ${failure}`);
    return {
      fault: { kind: "error", message: "The bot crashed its process, and then a new one." },
      cpuMs: 0,
    };
  }

  #play(turn: Turn, follow?: Follow): Promise<TurnResult> {
    if (turn.copies) return this.#askCopies(turn);
    if (turn.isStart) return this.#startFor(turn);
    return turn.isComplete ? this.#gather(turn) : this.#send(turn, follow);
  }

  async #gather(turn: Turn): Promise<TurnResult> {
    const input = this.#unsentInput + turn.input;
    const needsNone = !turn.isLast && turn.isComplete?.([]);
    this.#unsentInput = needsNone ? input : "";
    return needsNone ? { answer: "", cpuMs: 0 } : gatherLines({ ...turn, input }, (each) => this.#send(each));
  }

  /** Starts the program for one move, as a fresh instance in a runner, or natively as a fresh process. */
  async #startFor(turn: Turn): Promise<TurnResult> {
    const { args, stdin: input }: Start = JSON.parse(turn.input);
    const seed = `${this.#seed} move ${this.#starts}`;
    const keepsFolder = this.#starts++ > 0;
    this.#unsentSeed = undefined;
    if (this.#lasting) return this.#lasting.turn({ ...turn, input }, seed, undefined, { args, keepsFolder });
    // Only its first move tells us which kind of jail it needs, so the one that it has, and a spare, may be of the other.
    this.#isForMoves = true;
    while (!(this.#runner instanceof MovesRunner)) await this.start(true);
    const [runner, freeMs] = [this.#runner, await startCostOf(variantOf(this.#program))];
    const result = await runner.turn({ ...turn, args, input, cpuMs: turn.cpuMs + freeMs }, seed);
    const cpuMs = Math.max(0, result.cpuMs - freeMs);
    return "fault" in result && cpuMs > turn.cpuMs
      ? { ...result, fault: outOfTime(turn.cpuMs, false), cpuMs }
      : { ...result, cpuMs };
  }

  #send(turn: Turn, follow?: Follow): Promise<TurnResult> {
    if (!this.#runner) return Promise.reject(new SandboxError("A bot was given a turn outside a game."));
    const seed = this.#unsentSeed;
    this.#unsentSeed = undefined;
    return this.#runner.turn(turn, seed, follow);
  }

  async #respawn(): Promise<void> {
    const [old, spare] = [this.#runner, this.#spare];
    this.#spare = undefined;
    this.#stopping = Promise.all([this.#stopping, old?.stop()]);
    const playsOneGame = old && !(old instanceof Runner);
    if (!playsOneGame) await this.#stopping;
    this.#runner = await (spare ?? this.#launch());
    if (this.#isClosed) {
      await this.#runner.stop();
      throw new SandboxError("The bot's process was stopped.");
    }
    if (!playsOneGame) return;
    this.#spare = this.#launch();
    this.#spare.catch(() => {}); // The game that needs it hears of that.
  }

  #launch(): Promise<Launched> {
    return launch(variantOf(this.#program).runtime, {
      artefact: this.#program.artefact,
      variables: this.#program.variables,
      ...this.#terms,
      isForMoves: this.#isForMoves,
      onLog: (text, instance) => this.onLog(text, instance),
    });
  }
}
