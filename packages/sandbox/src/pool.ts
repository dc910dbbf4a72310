import { hash } from "node:crypto";
import { BotProcess } from "./bot-process.ts";
import type { Program } from "./types.ts";

const IDLE_MS = 60_000;

interface Resting {
  key: string;
  timer: NodeJS.Timeout;
}

/**
 * Keeps the processes of recent matches, since starting one costs more than most games. A process only
 * ever gets the same program again, and is frozen while it waits.
 */
export class BotPool {
  #capacity: number;
  readonly #keys = new WeakMap<BotProcess, string>();
  /** Oldest first. */
  readonly #resting = new Map<BotProcess, Resting>();

  /** With no capacity, every match starts its own processes. */
  constructor(capacity = 0) {
    this.#capacity = capacity;
  }

  take(program: Program, { memoryMb }: { memoryMb: number }): BotProcess {
    const key = `${program.language} ${memoryMb} ${hash("sha256", program.artefact)}`;
    const [found] = [...this.#resting].findLast(([, resting]) => resting.key === key) ?? [];
    if (found) this.#remove(found);
    const bot = found ?? new BotProcess(program, { memoryMb });
    this.#keys.set(bot, key);
    return bot;
  }

  async giveBack(bot: BotProcess): Promise<void> {
    if (this.#capacity === 0 || !bot.rest()) return bot.close();
    const timer = setTimeout(() => this.#evict(bot), IDLE_MS);
    this.#resting.set(bot, { key: this.#keys.get(bot) as string, timer });
    const [oldest] = this.#resting.keys();
    if (oldest && this.#resting.size > this.#capacity) await this.#evict(oldest);
  }

  async close(): Promise<void> {
    this.#capacity = 0;
    await Promise.all([...this.#resting.keys()].map((bot) => this.#evict(bot)));
  }

  #evict(bot: BotProcess): Promise<void> {
    this.#remove(bot);
    return bot.close();
  }

  #remove(bot: BotProcess): void {
    clearTimeout(this.#resting.get(bot)?.timer);
    this.#resting.delete(bot);
  }
}
