// The runner's side of batches, in which one process plays several games side by side, or several copies of a bot.
import { SENT_LOG_BYTES } from "../../limits.ts";
import type { BatchedAnswer, BatchedTurn } from "../../messages.ts";
import type { BotFault } from "../../types.ts";
import { type Session, seedDigits } from "./session.ts";
import { threadCpuMs } from "./thread-clock.ts";

/** What a runtime does for a batch. Each instance of the bot has a number, and shares no state with the others. */
export interface Instances {
  /** Puts a fresh bot in the place of whichever had this number. It runs none of the bot's code. */
  open(number: number): void;
  /** Plays a turn, which ends in a call of the batch's `answer` or `fail`. */
  play(number: number, input: string): void;
}

interface Instance {
  seed: string;
  isCopy: boolean;
  earlierTurnsMs: number;
  logged: number;
  fault?: BotFault;
}

/** Plays a session's batches. `seed`, `cpuMs`, `log`, `answer` and `fail` act for the instance whose turn it is. */
export class Batches {
  readonly #session: Session;
  readonly #open = new Map<number, Instance>();
  #playing!: Instance;
  #turnStartedAt = 0;
  #log = "";
  #answer: string | undefined;

  constructor(session: Session) {
    this.#session = session;
  }

  get hasAnswered(): boolean {
    return this.#answer !== undefined;
  }

  readonly seed = (): string => seedDigits(this.#playing.seed);

  readonly cpuMs = (): number => this.#playing.earlierTurnsMs + threadCpuMs() - this.#turnStartedAt;

  /** A game's log goes back with its answer. Copies all write to the session's, since they are in one game. */
  readonly log = (text: string): boolean => {
    const instance = this.#playing;
    if (instance.isCopy) return this.#session.log(text);
    if (instance.logged <= SENT_LOG_BYTES) this.#log += text.slice(0, SENT_LOG_BYTES + 1);
    instance.logged += text.length;
    return instance.logged <= SENT_LOG_BYTES;
  };

  readonly answer = (text: string): void => {
    this.#answer ??= text;
  };

  /** The instances share their memory, so a lack of it ends them all. */
  readonly fail = (fault: BotFault): void => {
    if (fault.kind === "memory") this.#session.fail(fault);
    this.#playing.fault ??= fault;
  };

  /** Returns when the session is over. */
  serve(instances: Instances): void {
    while (!this.#session.isOver) {
      const turns: BatchedTurn[] = JSON.parse(this.#session.turn.input);
      this.#turnStartedAt = threadCpuMs();
      this.#session.answer(JSON.stringify(turns.map((turn) => this.#play(turn, instances))));
    }
  }

  #play([number, input, seed]: BatchedTurn, instances: Instances): BatchedAnswer {
    if (seed !== undefined) {
      this.#open.set(number, { seed, isCopy: input === null, earlierTurnsMs: 0, logged: 0 });
      instances.open(number);
      this.#turnStartedAt = threadCpuMs();
    }
    if (input === null) return ["", 0, ""];
    const instance = this.#open.get(number) as Instance;
    [this.#playing, this.#log, this.#answer] = [instance, "", undefined];
    if (!instance.fault) instances.play(number, input);
    // The CPU clock is slow to read, so one reading ends this turn and starts the next.
    const now = threadCpuMs();
    const cpuMs = now - this.#turnStartedAt;
    this.#turnStartedAt = now;
    instance.earlierTurnsMs += cpuMs;
    const microseconds = Math.round(1000 * cpuMs);
    if (instance.fault) return ["", microseconds, this.#log, JSON.stringify(instance.fault)];
    return [this.#answer ?? "a promise that never settles", microseconds, this.#log];
  }
}
