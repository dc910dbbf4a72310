import type { BotProcess, Turn, TurnResult } from "@hilltop/sandbox";

/** Loading and the first move share this much CPU time, unless the move limit is larger. */
const FIRST_MOVE_CPU_MS = 2000;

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
  readonly #moveCpuMs: number;
  #mayRecheck = true;

  constructor(bot: Bot, seed: string, moveCpuMs: number) {
    this.#bot = bot;
    this.#seed = seed;
    this.#moveCpuMs = moveCpuMs;
  }

  start(): Promise<void> {
    return this.#bot.newGame(this.#seed);
  }

  async play(input: string, lastLine?: string): Promise<TurnResult> {
    const cpuMs = this.turns.length === 0 ? Math.max(FIRST_MOVE_CPU_MS, this.#moveCpuMs) : this.#moveCpuMs;
    const played = await this.#take({ input, lastLine, cpuMs, moveCpuMs: this.#moveCpuMs });
    this.turns.push(played);
    this.log = this.#bot.log;
    if (!("fault" in played.result) || played.result.fault.kind !== "timeout" || !this.#mayRecheck) {
      return played.result;
    }
    this.#mayRecheck = false;
    return (await this.#recheck()) ?? played.result;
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
