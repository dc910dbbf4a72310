import type { Limits } from "@hilltop/games";
import type { Bot, BotFault, Turn, TurnResult } from "@hilltop/sandbox";

/** Past this much history, a timeout stands unchecked. */
const HISTORY_CHARS = 64_000_000;
const CHARS_PER_ENTRY = 200;

interface PlayedTurn {
  result: TurnResult;
  logEnd: number;
}

/** A bot's turns in one game, with its time limits and its one recheck of a timeout. */
export class Player {
  readonly turns: PlayedTurn[] = [];
  log = "";
  readonly #bot: Bot;
  readonly #seed: string;
  readonly #limits: Limits;
  /** What a recheck would repeat. Null once there can be none. */
  #history: { turn: Turn; answer: string }[] | null = [];
  #historyChars = 0;

  constructor(bot: Bot, seed: string, limits: Limits) {
    this.#bot = bot;
    this.#seed = seed;
    this.#limits = limits;
  }

  start(): Promise<void> {
    return this.#bot.newGame(this.#seed);
  }

  async play(input: string, lastLine?: string): Promise<TurnResult> {
    return this.#record(await this.#take(this.#turnOf(input, lastLine)));
  }

  /**
   * A turn of many exchanges, which ends when `reply` has no more input. They share the turn's limit; or, with
   * `totalCpuMs`, each has that limit, they share this one, and no timeout is checked.
   */
  async converse(
    input: string,
    reply: (answer: string) => string | undefined,
    totalCpuMs?: number,
  ): Promise<TurnResult> {
    let turn = this.#turnOf(input, undefined);
    const [allowedMs, { moveCpuMs }] = [totalCpuMs ?? turn.cpuMs, this.#limits];
    if (totalCpuMs !== undefined) this.#history = null;
    for (let cpuMs = 0; ; ) {
      const result = await this.#take(turn);
      cpuMs += result.cpuMs;
      if ("fault" in result ? result.fault.kind === "timeout" : cpuMs > allowedMs) {
        const fault: BotFault = {
          kind: "timeout",
          message: `Used more than ${allowedMs} ms of CPU time for a turn.`,
        };
        return this.#record({ fault, cpuMs });
      }
      const next = "answer" in result ? reply(result.answer) : undefined;
      if (next === undefined) return this.#record({ ...result, cpuMs });
      turn = { input: next, cpuMs: totalCpuMs === undefined ? allowedMs - cpuMs : moveCpuMs, moveCpuMs };
    }
  }

  /** A last turn, of which only the log is kept. */
  async tell(input: string, lastLine?: string): Promise<void> {
    await this.#bot.turn(this.#turnOf(input, lastLine));
    this.log = this.#bot.log;
  }

  #turnOf(input: string, lastLine: string | undefined): Turn {
    const { firstMoveCpuMs, moveCpuMs } = this.#limits;
    return { input, lastLine, cpuMs: this.turns.length === 0 ? firstMoveCpuMs : moveCpuMs, moveCpuMs };
  }

  #record(result: TurnResult): TurnResult {
    this.turns.push({ result, logEnd: this.log.length });
    return result;
  }

  async #take(turn: Turn): Promise<TurnResult> {
    const result = await this.#bot.turn(turn);
    this.log = this.#bot.log;
    if ("fault" in result) return (result.fault.kind === "timeout" && (await this.#recheck(turn))) || result;
    this.#history?.push({ turn, answer: result.answer });
    this.#historyChars += turn.input.length + result.answer.length + CHARS_PER_ENTRY;
    if (this.#historyChars > HISTORY_CHARS) this.#history = null;
    return result;
  }

  /**
   * Even CPU time has noise, so a timeout must happen twice. A new process gets the same inputs. If it
   * repeats its answers and then answers in time, its run replaces the first.
   */
  async #recheck(late: Turn): Promise<TurnResult | undefined> {
    const history = this.#history;
    if (!history) return undefined;
    this.#history = null;
    await this.#bot.newGame(this.#seed, { newProcess: true });
    for (const { turn, answer } of history) {
      const again = await this.#bot.turn(turn);
      if ("fault" in again || again.answer !== answer) return undefined;
    }
    const result = await this.#bot.turn(late);
    if ("fault" in result) return undefined;
    this.log = this.#bot.log;
    return result;
  }
}
