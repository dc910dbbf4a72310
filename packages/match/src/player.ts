import type { Limits } from "@hilltop/games";
import type { BotProcess, Turn, TurnResult } from "@hilltop/sandbox";

export type Bot = Pick<BotProcess, "log" | "newGame" | "turn">;

interface PlayedTurn {
  turn: Turn;
  result: TurnResult;
  logEnd: number;
}

/** A bot's turns in one game, with its time limits and its one recheck of a timeout. */
export class Player {
  turns: PlayedTurn[] = [];
  log = "";
  readonly #bot: Bot;
  readonly #seed: string;
  readonly #limits: Limits;
  #mayRecheck = true;

  constructor(bot: Bot, seed: string, limits: Limits) {
    this.#bot = bot;
    this.#seed = seed;
    this.#limits = limits;
  }

  start(): Promise<void> {
    return this.#bot.newGame(this.#seed);
  }

  async play(input: string, lastLine?: string): Promise<TurnResult> {
    const played = await this.#take(this.#turnOf(input, lastLine));
    this.turns.push(played);
    this.log = this.#bot.log;
    if (!("fault" in played.result) || played.result.fault.kind !== "timeout" || !this.#mayRecheck) {
      return played.result;
    }
    this.#mayRecheck = false;
    return (await this.#recheck()) ?? played.result;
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

  /**
   * Even CPU time has noise, so a timeout must happen twice. A new process gets the same inputs. If it
   * repeats its answers and then answers in time, its run replaces the first.
   */
  async #recheck(): Promise<TurnResult | undefined> {
    await this.#bot.newGame(this.#seed, { newProcess: true });
    const again: PlayedTurn[] = [];
    for (const { turn, result: before } of this.turns) {
      const played = await this.#take(turn);
      if ("fault" in played.result) return undefined;
      if ("answer" in before && played.result.answer !== before.answer) return undefined;
      again.push(played);
    }
    this.turns = again;
    this.log = this.#bot.log;
    return again.at(-1)?.result;
  }

  async #take(turn: Turn): Promise<PlayedTurn> {
    const result = await this.#bot.turn(turn);
    return { turn, result, logEnd: this.#bot.log.length };
  }
}
