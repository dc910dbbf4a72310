import type { Limits } from "@hilltop/games";
import type { Answer, Bot, BotFault, Follow, Turn, TurnResult } from "@hilltop/sandbox";

/** Past this much history, a timeout stands unchecked. */
const HISTORY_CHARS = 64_000_000;
const CHARS_PER_ENTRY = 200;

interface PlayedTurn {
  result: TurnResult;
  logEnd: number;
}

const isTimeout = (result: TurnResult): boolean => "fault" in result && result.fault.kind === "timeout";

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
    const turn = this.#turnOf(input, lastLine);
    const result = await this.#take(turn);
    if ("answer" in result) this.#remember(turn, result);
    return this.#record((isTimeout(result) && (await this.#recheck(turn))) || result);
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
    let cpuMs = 0;
    const follow: Follow = (result) => {
      this.#remember(turn, result);
      cpuMs += result.cpuMs;
      const next = cpuMs > allowedMs ? undefined : reply(result.answer);
      if (next === undefined) return undefined;
      turn = { input: next, cpuMs: totalCpuMs === undefined ? allowedMs - cpuMs : moveCpuMs, moveCpuMs };
      return turn;
    };

    let result = await this.#take(turn, follow);
    const again = isTimeout(result) && (await this.#recheck(turn));
    if (again) {
      const next = follow(again);
      result = next ? await this.#take(next, follow) : again;
    }
    // `follow` has counted only the answers.
    if ("fault" in result) cpuMs += result.cpuMs;
    const isLate = "fault" in result ? isTimeout(result) : cpuMs > allowedMs;
    const late: BotFault = {
      kind: "timeout",
      message: `Used more than ${allowedMs} ms of CPU time for a turn.`,
    };
    return this.#record(isLate ? { fault: late, cpuMs } : { ...result, cpuMs });
  }

  /** A last turn, of which only the log is kept. */
  async tell(input: string, lastLine?: string): Promise<void> {
    await this.#take(this.#turnOf(input, lastLine));
  }

  #turnOf(input: string, lastLine: string | undefined): Turn {
    const { firstMoveCpuMs, moveCpuMs } = this.#limits;
    return { input, lastLine, cpuMs: this.turns.length === 0 ? firstMoveCpuMs : moveCpuMs, moveCpuMs };
  }

  #record(result: TurnResult): TurnResult {
    this.turns.push({ result, logEnd: this.log.length });
    return result;
  }

  async #take(turn: Turn, follow?: Follow): Promise<TurnResult> {
    const result = await this.#bot.turn(turn, follow);
    this.log = this.#bot.log;
    return result;
  }

  #remember(turn: Turn, { answer }: Answer): void {
    this.#history?.push({ turn, answer });
    this.#historyChars += turn.input.length + answer.length + CHARS_PER_ENTRY;
    if (this.#historyChars > HISTORY_CHARS) this.#history = null;
  }

  /**
   * Even CPU time has noise, so a timeout must happen twice. A new process gets the same inputs. If it
   * repeats its answers and then answers in time, its run replaces the first.
   */
  async #recheck(late: Turn): Promise<Answer | undefined> {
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
