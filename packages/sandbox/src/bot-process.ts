// Each bot runs in a disposable child process, its runner. The runner loads the bot afresh for each game
// and reports the CPU time of each turn. Its parent trusts it with nothing: it watches from outside, and
// kills the process when it passes a limit.
import { z } from "zod";
import { type BatchResult, Copies } from "./copies.ts";
import { asSandboxError, Crash, SandboxError } from "./errors.ts";
import { keyOf, languageOf, variantOf } from "./languages/registry.ts";
import { launch } from "./launch.ts";
import { MESSAGE_CHARS } from "./limits.ts";
import { Log } from "./log.ts";
import type { BatchedAnswer, BatchedTurn } from "./messages.ts";
import { printedError } from "./printed-error.ts";
import { prove } from "./prove.ts";
import type { BotRunner, Launch } from "./runtimes/runner.ts";
import { safeLine } from "./text.ts";
import type { Answer, Follow, Program, Turn, TurnResult } from "./types.ts";

const batchedAnswers: z.ZodType<BatchedAnswer[]> = z.array(
  z.tuple([z.string(), z.number().nonnegative(), z.string(), z.string().optional()]),
);

/** One bot, for any number of games, one at a time. Call `close` when it is done. */
export class BotProcess {
  readonly #program: Program;
  readonly #memory: Pick<Launch, "memoryMb" | "copiesMb">;
  #runner: BotRunner | undefined;
  /** Where each game needs a process, the next is started while a game is played. */
  #spare: Promise<BotRunner> | undefined;
  #stopping: Promise<unknown> | undefined;
  #starting: Promise<void> | undefined;
  #isClosed = false;
  #log = new Log();
  #crashedInThisGame = false;
  #crashedInLastGame = false;
  /** Goes out with the game's first turn, which saves a round trip. */
  #unsentSeed: string | undefined;
  #seed = "";
  #copies: Copies | undefined;
  readonly #onLog: (text: string) => void;

  /** With `onLog`, the bot's log goes there and not to `log`. */
  constructor(
    program: Program,
    { memoryMb, copiesMb }: Pick<Launch, "memoryMb" | "copiesMb">,
    onLog?: (text: string) => void,
  ) {
    this.#onLog = onLog ?? ((text) => this.#log.append(text));
    this.#program = program;
    this.#memory = { memoryMb, copiesMb };
  }

  get style(): Program["style"] {
    return this.#program.style;
  }

  get nullName(): string | undefined {
    return this.style === "function" ? languageOf(this.#program.language).nullName : undefined;
  }

  /** The memory that its process holds. */
  get ownMb(): number {
    return this.#runner?.ownMb ?? 0;
  }

  /** What the bot has logged in this game. */
  get log(): string {
    return this.#log.text;
  }

  /** False if the bot has read neither its seed nor a clock in this game, and so would answer alike on any seed. */
  get mayHaveUsedChance(): boolean {
    return !!this.#copies || (this.#unsentSeed === undefined && this.#runner?.mayHaveUsedChance !== false);
  }

  /** Whether `batch` works for this bot. It is known after the first game. */
  get takesBatches(): boolean {
    return this.#runner?.takesBatches === true;
  }

  /** The next turn meets a fresh bot, whose usual source of chance follows from `seed`. */
  async newGame(seed: string, { newProcess = false, allowsLeftovers = false } = {}): Promise<void> {
    const runner = this.#runner;
    if (this.#copies) await this.#closeCopies();
    if (!newProcess) [this.#crashedInLastGame, this.#crashedInThisGame] = [this.#crashedInThisGame, false];
    if (!newProcess && !allowsLeftovers) await runner?.weigh();
    if (newProcess || !runner || runner.isSpent || (runner.hasLeftovers && !allowsLeftovers)) {
      this.#starting = this.#respawn().catch(asSandboxError);
      await this.#starting;
    }
    this.#runner?.thaw();
    this.#log = new Log();
    this.#unsentSeed = seed;
    this.#seed = seed;
  }

  /**
   * A fault of the bot is a result, and ends its game. A fault of ours rejects with `SandboxError`. After a `Crash`,
   * play the game again to find out which it was. With `follow`, the result is that of the last turn.
   */
  turn(turn: Turn, follow?: Follow): Promise<TurnResult> {
    const logStart = this.log.length;
    return (turn.isForCopies ? this.#askCopies(turn) : this.#send(turn, follow)).then(
      (result) => ("fault" in result ? this.#explainSilence(result, turn, logStart) : result),
      (error) => this.#judge(error),
    );
  }

  /**
   * Plays a turn in each of several games. To the watchdog they are all one turn of one game, so together they stay
   * within its limits. A fault therefore proves nothing about the bot, and rejects.
   */
  async batch(turns: readonly BatchedTurn[], limits: Omit<Turn, "input">): Promise<BatchedAnswer[]> {
    const result = await this.tryBatch(turns, limits);
    if ("fault" in result) throw new SandboxError(result.fault.message);
    if (result.answers.some(([, , , fault]) => fault))
      throw new SandboxError("A game of a batch went wrong.");
    if (result.sleptMs) throw new SandboxError("The bot slept, and a batch can't tell in which game.");
    return result.answers;
  }

  /** `batch`, for turns that all belong to one game, so that a fault is the bot's. */
  async tryBatch(turns: readonly BatchedTurn[], limits: Omit<Turn, "input">): Promise<BatchResult> {
    const result = await this.#send({
      ...limits,
      freeSleepMs: 0,
      input: JSON.stringify(turns),
      isBatch: true,
    });
    return "fault" in result
      ? result
      : { answers: batchedAnswers.parse(JSON.parse(result.answer)), sleptMs: result.sleptMs };
  }

  /** Freezes the process until the next game. Returns false if there is no process worth keeping. */
  async rest(): Promise<boolean> {
    await this.#closeCopies();
    await this.#runner?.weigh();
    return !this.#isClosed && this.#runner?.freeze() === true;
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
      return new BotProcess(this.#program, { ...this.#memory, copiesMb }, this.#onLog);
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
  #explainSilence(result: Exclude<TurnResult, Answer>, turn: Turn, logStart: number): TurnResult {
    const wasWaiting = result.fault.kind === "timeout" && (result.cpuMs < turn.cpuMs || result.sleptMs);
    const error = wasWaiting && printedError(this.log.slice(logStart));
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

  #send(turn: Parameters<BotRunner["turn"]>[0], follow?: Follow): Promise<TurnResult> {
    if (!this.#runner) return Promise.reject(new SandboxError("A bot was given a turn outside a game."));
    const seed = this.#unsentSeed;
    this.#unsentSeed = undefined;
    return this.#runner.turn(turn, seed, follow);
  }

  async #respawn(): Promise<void> {
    const [old, spare] = [this.#runner, this.#spare];
    this.#spare = undefined;
    this.#stopping = Promise.all([this.#stopping, old?.stop()]);
    if (!old?.playsOneGame) await this.#stopping;
    this.#runner = await (spare ?? this.#launch());
    if (this.#isClosed) {
      await this.#runner.stop();
      throw new SandboxError("The bot's process was stopped.");
    }
    if (!old?.playsOneGame) return;
    this.#spare = this.#launch();
    this.#spare.catch(() => {}); // The game that needs it hears of that.
  }

  #launch(): Promise<BotRunner> {
    return launch(variantOf(this.#program).runtime, {
      artefact: this.#program.artefact,
      ...this.#memory,
      onLog: this.#onLog,
    });
  }
}
