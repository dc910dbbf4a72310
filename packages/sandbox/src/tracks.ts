// A quick bot spends most of a move waiting for the pipe. Tracks let one process play several games side
// by side: the turns that are waiting travel together, as one trip. To the runner and its watchdog all the
// tracks are one game, and a trip is one turn, so together they stay within the limits of one.
import { z } from "zod";
import type { Bot, BotProcess } from "./bot-process.ts";
import { SandboxError } from "./errors.ts";
import { Log } from "./log.ts";
import type { TrackAnswer, TrackTurn } from "./messages.ts";
import type { Follow, Turn, TurnResult } from "./types.ts";

interface Passenger extends PromiseWithResolvers<TurnResult> {
  message: TrackTurn;
  turn: Turn;
  log: Log;
}

const trackAnswers: z.ZodType<TrackAnswer[]> = z.array(
  z.tuple([z.string(), z.number().nonnegative(), z.string()]),
);

/**
 * Each track is good for one game. A track never gives a fault, since it may be the crowding's doing: all turns
 * then reject, and the caller must play those games again, one at a time.
 */
export async function openTracks(bot: BotProcess, count: number): Promise<Bot[]> {
  await bot.newGame("", { allowsLeftovers: true });
  // With half of the games at each bot, the two work at once.
  const shuttle = new Shuttle(bot, Math.ceil(count / 2));
  return Array.from({ length: count }, (_, number) => new Track(shuttle, number));
}

class Track implements Bot {
  readonly #shuttle: Shuttle;
  readonly #number: number;
  readonly #log = new Log();
  #unsentSeed: string | undefined;

  constructor(shuttle: Shuttle, number: number) {
    this.#shuttle = shuttle;
    this.#number = number;
  }

  get log(): string {
    return this.#log.text;
  }

  async newGame(seed: string): Promise<void> {
    this.#unsentSeed = seed;
  }

  turn(turn: Turn, follow?: Follow): Promise<TurnResult> {
    if (follow) return Promise.reject(new SandboxError("A track carries only single turns."));
    const seed = this.#unsentSeed;
    this.#unsentSeed = undefined;
    const message: TrackTurn = seed ? [this.#number, turn.input, seed] : [this.#number, turn.input];
    return this.#shuttle.carry(message, turn, this.#log);
  }
}

class Shuttle {
  readonly #bot: BotProcess;
  readonly #capacity: number;
  readonly #waiting: Passenger[] = [];
  #isRunning = false;
  #breakdown: unknown;

  constructor(bot: BotProcess, capacity: number) {
    this.#bot = bot;
    this.#capacity = capacity;
  }

  carry(message: TrackTurn, turn: Turn, log: Log): Promise<TurnResult> {
    const { promise, resolve, reject } = Promise.withResolvers<TurnResult>();
    this.#waiting.push({ promise, resolve, reject, message, turn, log });
    // By then every game that can go on has asked.
    if (!this.#isRunning) setImmediate(() => this.#run());
    this.#isRunning = true;
    return promise;
  }

  async #run(): Promise<void> {
    while (this.#waiting.length > 0) {
      const passengers = this.#waiting.splice(0, this.#capacity);
      try {
        if (this.#breakdown) throw this.#breakdown;
        await this.#travel(passengers);
      } catch (error) {
        this.#breakdown = error;
        for (const { reject } of passengers) reject(error);
      }
    }
    this.#isRunning = false;
  }

  async #travel(passengers: readonly Passenger[]): Promise<void> {
    const result = await this.#bot.turn({
      input: JSON.stringify(passengers.map(({ message }) => message)),
      cpuMs: Math.max(...passengers.map(({ turn }) => turn.cpuMs)),
      moveCpuMs: passengers[0]?.turn.moveCpuMs,
      isTrip: true,
    });
    const answers = "answer" in result ? trackAnswers.parse(JSON.parse(result.answer)) : [];
    for (const [index, { resolve, turn, log }] of passengers.entries()) {
      const [answer, microseconds = 0, text] = answers[index] ?? [];
      const cpuMs = microseconds / 1000;
      if (answer === undefined || cpuMs > turn.cpuMs)
        throw new SandboxError("A game went wrong on its track.");
      if (text) log.append(text);
      resolve({ answer, cpuMs });
    }
  }
}
