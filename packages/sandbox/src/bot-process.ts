// Each bot runs in a disposable child process, its runner. The runner loads the bot afresh for each game
// and reports the CPU time of each turn. Its parent trusts it with nothing: it watches from outside, and
// kills the process when it passes a limit.
import { asSandboxError, SandboxError } from "./errors.ts";
import { languageOf } from "./languages/registry.ts";
import { Log } from "./log.ts";
import { start } from "./process/jail.ts";
import { Runner } from "./runner.ts";
import type { Follow, Program, Turn, TurnResult } from "./types.ts";

/** What a game needs of a bot. */
export type Bot = Pick<BotProcess, "log" | "newGame" | "turn">;

/** One bot, for any number of games, one at a time. Call `close` when it is done. */
export class BotProcess {
  readonly #program: Program;
  readonly #memoryMb: number;
  #runner: Runner | undefined;
  #starting: Promise<void> | undefined;
  #isClosed = false;
  #log = new Log();
  /** Goes out with the game's first turn, which saves a round trip. */
  #unsentSeed: string | undefined;

  constructor(program: Program, limits: { memoryMb: number }) {
    this.#program = program;
    this.#memoryMb = limits.memoryMb;
  }

  /** What the bot has logged in this game. */
  get log(): string {
    return this.#log.text;
  }

  /** If not, the same inputs would give the same answers on any seed. */
  get mayHaveUsedChance(): boolean {
    return this.#unsentSeed === undefined && this.#runner?.mayHaveUsedChance !== false;
  }

  /** Whether `openTracks` may be tried. It is known after the first game. */
  get hasTracks(): boolean {
    return this.#runner?.takesTrips === true;
  }

  /** The next turn meets a fresh bot, whose usual source of chance follows from `seed`. */
  async newGame(seed: string, { newProcess = false, allowsLeftovers = false } = {}): Promise<void> {
    const runner = this.#runner;
    if (!newProcess && !allowsLeftovers) await runner?.weigh();
    if (newProcess || !runner || runner.isSpent || (runner.hasLeftovers && !allowsLeftovers)) {
      this.#starting = this.#respawn().catch(asSandboxError);
      await this.#starting;
    }
    this.#runner?.thaw();
    this.#log = new Log();
    this.#unsentSeed = seed;
  }

  /**
   * A fault of the bot is a result, and ends its game. A fault of ours rejects with `SandboxError`. With `follow`,
   * the result is that of the last turn.
   */
  turn(turn: Turn, follow?: Follow): Promise<TurnResult> {
    if (!this.#runner) return Promise.reject(new SandboxError("A bot was given a turn outside a game."));
    const seed = this.#unsentSeed;
    this.#unsentSeed = undefined;
    return this.#runner.turn(turn, seed, follow);
  }

  /** Freezes the process until the next game. Returns false if there is no process worth keeping. */
  rest(): boolean {
    return !this.#isClosed && this.#runner?.freeze() === true;
  }

  /** Resolves when the process is gone. A turn in flight rejects. */
  async close(): Promise<void> {
    this.#isClosed = true;
    await this.#runner?.stop();
    await this.#starting?.catch(() => {});
  }

  async #respawn(): Promise<void> {
    await this.#runner?.stop();
    const runtime = await languageOf(this.#program.language).runtime(this.#memoryMb);
    const child = await start(runtime.command);
    const runner = new Runner(child, runtime, this.#memoryMb, (text) => this.#log.append(text));
    this.#runner = runner;
    const loaded = runner.load(this.#program.artefact);
    if (this.#isClosed) runner.stop();
    await loaded.catch(async (error) => {
      await runner.stop();
      throw error;
    });
  }
}
