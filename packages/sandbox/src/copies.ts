// The copies of a bot in one game. Where its language allows, they live in one process and take their turns in batches.
// Otherwise each is a process. Either way they share no state, with each other or with the bot's own process.
import { SandboxError } from "./errors.ts";
import { languages, variantOf } from "./languages/registry.ts";
import { OPEN_COPIES } from "./limits.ts";
import type { BatchedAnswer, BatchedTurn } from "./messages.ts";
import { parseFault } from "./parse-message.ts";
import { outOfTime } from "./runtimes/runner.ts";
import type { BotFault, CopyTurn, Program, Turn, TurnResult } from "./types.ts";

/** Keeps a batch's answers, which travel as one, within the limit of an answer. */
const TURNS_PER_BATCH = 128;
/** Far more CPU time than opening a copy takes. */
const OPENING_MS = 5000;

export type BatchResult =
  { answers: BatchedAnswer[]; sleptMs?: number | undefined } | { fault: BotFault; cpuMs: number };

/** What copies need of a bot's process. */
export interface CopyHost {
  newGame(seed: string): Promise<void>;
  turn(turn: Turn): Promise<TurnResult>;
  tryBatch(turns: readonly BatchedTurn[], limits: Omit<Turn, "input">): Promise<BatchResult>;
  close(): Promise<void>;
}

type Asked = CopyTurn & { input: string };
type Played = { cpuMs: number } & ({ answers: string[] } | { fault: BotFault });

type Kind = Pick<Program, "language" | "runtime" | "style">;

/** The memory that a fresh copy needs in a shared process. Undefined if each copy needs a process of its own. */
function copyMbOf(program: Kind): number | undefined {
  // The worker that books a match may not know a host's own language, and `variantOf` would throw for it.
  const isKnown = languages.some(({ id }) => id === program.language);
  return isKnown && program.style === "function" ? variantOf(program).copyMb : undefined;
}

/** The most memory that a bot may take together with this many copies. */
export function mostMemoryMb(program: Kind, memoryMb: number, copies: number): number {
  const sharedMb = memoryMb + OPEN_COPIES * (copyMbOf(program) ?? Infinity);
  return memoryMb + Math.min(sharedMb, Math.min(copies, OPEN_COPIES) * memoryMb);
}

export class Copies {
  readonly #seed: string;
  readonly #copyMb: number | undefined;
  readonly #newHost: (copiesMb?: number) => CopyHost;
  /** The process of each open copy. */
  readonly #hosts = new Map<number, CopyHost>();
  #sharedHost: CopyHost | undefined;
  /** Each open copy's number in the batches. A closed copy's number is used again, which frees its memory. */
  readonly #slots = new Map<number, number>();
  readonly #freeSlots: number[] = [];

  constructor(program: Kind, seed: string, newHost: (copiesMb?: number) => CopyHost) {
    this.#seed = seed;
    this.#copyMb = copyMbOf(program);
    this.#newHost = newHost;
  }

  /** Plays a turn that `isForCopies`, up to the first fault. */
  async turn({ input, isForCopies: _, ...limits }: Turn): Promise<TurnResult> {
    const turns: CopyTurn[] = JSON.parse(input);
    const answers: string[] = [];
    let cpuMs = 0;
    while (answers.length < turns.length) {
      const next = turns[answers.length] as CopyTurn;
      if (next.input === undefined) {
        await this.#close(next.copy);
        answers.push("");
        continue;
      }
      // Closings come first in a turn, so all that follows is asked.
      const left = { ...limits, cpuMs: Math.max(0, limits.cpuMs - cpuMs) };
      const played = await (this.#copyMb !== undefined
        ? this.#playBatch(turns.slice(answers.length, answers.length + TURNS_PER_BATCH) as Asked[], left)
        : this.#playAlone(next as Asked, left));
      cpuMs += played.cpuMs;
      if ("fault" in played) return { fault: played.fault, cpuMs };
      answers.push(...played.answers);
    }
    return { answer: JSON.stringify(answers), cpuMs };
  }

  async close(): Promise<void> {
    await Promise.all([this.#sharedHost, ...this.#hosts.values()].map((host) => host?.close()));
  }

  async #close(copy: number): Promise<void> {
    const [slot, host] = [this.#slots.get(copy), this.#hosts.get(copy)];
    if (slot !== undefined) this.#freeSlots.push(slot);
    this.#slots.delete(copy);
    await host?.close();
    this.#hosts.delete(copy);
  }

  async #playAlone({ copy, input, cpuMs, isLast }: Asked, limits: Omit<Turn, "input">): Promise<Played> {
    let host = this.#hosts.get(copy);
    if (!host) {
      this.#requireRoom();
      host = this.#newHost();
      this.#hosts.set(copy, host);
      await host.newGame(`${this.#seed} copy ${copy}`);
    }
    const result = await host.turn({ ...limits, input, isLast, cpuMs: Math.min(cpuMs, limits.cpuMs) });
    if (isLast) return { answers: [""], cpuMs: result.cpuMs };
    return "fault" in result ? result : { answers: [result.answer], cpuMs: result.cpuMs };
  }

  async #playBatch(turns: readonly Asked[], limits: Omit<Turn, "input">): Promise<Played> {
    if (!this.#sharedHost) {
      this.#sharedHost = this.#newHost(OPEN_COPIES * (this.#copyMb ?? 0));
      await this.#sharedHost.newGame(this.#seed);
    }
    // Opening a copy is our work, so it has a batch of its own, whose time nobody pays for.
    const openings = turns.flatMap(({ copy }) => (this.#slots.has(copy) ? [] : [this.#opening(copy)]));
    if (openings.length > 0) {
      const opened = await this.#sharedHost.tryBatch(openings, {
        ...limits,
        cpuMs: openings.length * OPENING_MS,
      });
      if ("fault" in opened && opened.fault.kind === "memory") return { ...opened, cpuMs: 0 };
      if ("fault" in opened) throw new SandboxError(`A bot's copies didn't start. ${opened.fault.message}`);
    }
    const result = await this.#sharedHost.tryBatch(
      turns.map(({ copy, input }) => [this.#slots.get(copy) as number, input]),
      limits,
    );
    if ("fault" in result) return result;
    const { answers } = result;
    let [cpuMs, fault]: [number, BotFault | undefined] = [0, undefined];
    for (const [index, [, microseconds, , thrown]] of answers.entries()) {
      const turn = turns[index] as Asked;
      cpuMs += microseconds / 1000;
      if (!turn.isLast)
        fault ??=
          microseconds / 1000 > turn.cpuMs
            ? outOfTime(turn.cpuMs, false)
            : thrown
              ? parseFault(thrown)
              : undefined;
    }
    return fault ? { fault, cpuMs } : { answers: answers.map(([answer]) => answer), cpuMs };
  }

  #opening(copy: number): BatchedTurn {
    this.#requireRoom();
    const slot = this.#freeSlots.pop() ?? this.#slots.size;
    this.#slots.set(copy, slot);
    return [slot, null, `${this.#seed} copy ${copy}`];
  }

  /** Throws if no more copies may be opened. Where they all fit in the bot's own memory limit, their number is free. */
  #requireRoom(): void {
    if (this.#copyMb === 0 || this.#hosts.size + this.#slots.size < OPEN_COPIES) return;
    throw new Error(`A bot in this language can have at most ${OPEN_COPIES} copies at once. Close some.`);
  }
}
