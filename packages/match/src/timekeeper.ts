import type { Limits } from "@hilltop/games";
import type { Answer, BotFault, Follow, Turn, TurnResult } from "@hilltop/sandbox";
import type { Player } from "./player.ts";

/** A recheck needs every earlier input and answer. Once they take this much memory, a timeout stands unchecked. */
const HISTORY_CHARS = 64_000_000;
const CHARS_PER_ENTRY = 200;

interface PlayedTurn {
  result: TurnResult;
  logEnd: number;
}

const isTimeout = (result: TurnResult): boolean => "fault" in result && result.fault.kind === "timeout";

/** Gives a player its turns in one game, each with its time limit, and checks its first timeout. */
export class Timekeeper {
  readonly turns: PlayedTurn[] = [];
  log = "";
  readonly #player: Player;
  readonly #seed: string;
  readonly #limits: Limits;
  /** What a recheck would repeat. Null once there can be none. */
  #history: { turn: Turn; answer: string }[] | null = [];
  #historyChars = 0;

  constructor(player: Player, seed: string, limits: Limits) {
    this.#player = player;
    this.#seed = seed;
    this.#limits = player.clock?.limits ?? limits;
    if (player.clock?.rechecksTimeouts === false) this.#history = null;
  }

  start(): Promise<void> {
    return this.#player.newGame(this.#seed);
  }

  async play(input: string, lastLine?: string): Promise<TurnResult> {
    const turn = this.#turnOf(input, lastLine);
    const result = await this.#take(turn);
    if ("answer" in result) this.#remember(turn, result);
    return this.#record((isTimeout(result) && (await this.#recheck(turn))) || result);
  }

  /**
   * A turn in which the player makes calls, and `reply` answers each until it returns undefined. Normally the whole
   * turn has the limit of one move. With `totalCpuMs` it has that instead, the limit of a move holds between two calls,
   * and a timeout is not checked.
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

  /** Shows the player a last view. Its answer is ignored, but its log is kept. */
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
    const result = await this.#player.turn(turn, follow);
    this.log = this.#player.log;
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
    await this.#player.newGame(this.#seed, { newProcess: true });
    for (const { turn, answer } of history) {
      const again = await this.#player.turn(turn);
      if ("fault" in again || again.answer !== answer) return undefined;
    }
    const result = await this.#player.turn(late);
    if ("fault" in result) return undefined;
    this.log = this.#player.log;
    return result;
  }
}
