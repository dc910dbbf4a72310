// The runner's side of `messages.ts`, for every language that runs in an isolate. It all blocks, so a bot
// can wait for its next input inside a host callback, and it can't run between its turns.
import { hash } from "node:crypto";
import { receiveLine, send, sendLine } from "../../jail/pipe.ts";
import { ANSWER_CHARS, SENT_LOG_BYTES } from "../../limits.ts";
import { isOneLine, type ParentMessage, type RunnerMessage } from "../../messages.ts";
import type { BotFault } from "../../types.ts";
import { threadCpuMs } from "./thread-clock.ts";

type TurnMessage = Extract<ParentMessage, { type: "turn" }>;

/** Reading the CPU clock is a tenth of a quick call's cost, so calls within this time share a reading. */
const SHARED_READING_MS = 1;

/** One game of one bot. */
export class Session {
  /** The turn to answer. Once the session is over, it is the first turn of the next game. */
  turn: TurnMessage;
  /** When this is set, the runtime must stop the bot at once, and show it nothing more. */
  isOver = false;
  #turnStartedAt = threadCpuMs();
  #earlierTurnsMs = 0;
  #nextReadingAt = 0;
  #logged = 0;
  readonly #seed: string;
  #hasUsedChance = false;

  constructor(first: TurnMessage) {
    this.turn = first;
    this.#seed = `${first.seed}`;
  }

  /** 64 hex digits. This and `cpuMs` are all that can differ between two games with the same inputs. */
  seed(): string {
    this.#noteChance();
    return seedDigits(this.#seed);
  }

  /** Call this when the runtime is ready. What came before isn't the bot's to pay. */
  startClock(): void {
    this.#turnStartedAt = threadCpuMs();
  }

  /** The CPU time that the bot has used in this game. */
  cpuMs(): number {
    this.#noteChance();
    return this.#earlierTurnsMs + threadCpuMs() - this.#turnStartedAt;
  }

  /** Returns whether the log has room for more. */
  log(text: string): boolean {
    if (this.isOver) return false;
    // The parent makes the exact cut. A character is at least a byte, so it has all that it needs.
    if (this.#logged <= SENT_LOG_BYTES && text)
      send<RunnerMessage>({ type: "log", text: text.slice(0, SENT_LOG_BYTES + 1) });
    this.#logged += text.length;
    return this.#logged <= SENT_LOG_BYTES;
  }

  /** Ends the turn, and returns when the next one has come or the session is over. */
  answer(answer: string, readsClock = true): void {
    if (answer.length <= ANSWER_CHARS) this.#endTurn({ type: "answer", answer }, readsClock);
    else this.fail({ kind: "error", message: `The answer has more than ${ANSWER_CHARS} characters.` });
  }

  /** `answer`, for a call within a longer turn. The time of a quick one is reported with a later one. */
  ask(request: string): void {
    const now = performance.now();
    const readsClock = now >= this.#nextReadingAt;
    if (readsClock) this.#nextReadingAt = now + SHARED_READING_MS;
    this.answer(request, readsClock);
  }

  /** Ends the session, and returns when the next game has come. */
  fail(fault: BotFault): void {
    while (!this.isOver) this.#endTurn({ type: "fault", fault });
  }

  #noteChance(): void {
    if (!this.#hasUsedChance && !this.isOver) send<RunnerMessage>({ type: "chance" });
    this.#hasUsedChance = true;
  }

  #endTurn(
    ending: { type: "answer"; answer: string } | { type: "fault"; fault: BotFault },
    readsClock = true,
  ): void {
    if (this.isOver) return;
    // Waiting takes no CPU time, so one reading ends this turn and starts the next.
    const now = readsClock ? threadCpuMs() : this.#turnStartedAt;
    const cpuMs = now - this.#turnStartedAt;
    this.#turnStartedAt = now;
    this.#earlierTurnsMs += cpuMs;
    if (ending.type === "answer" && isOneLine(ending.answer))
      sendLine(`=${Math.round(1000 * cpuMs)} ${ending.answer}`);
    else send<RunnerMessage>({ ...ending, cpuMs });
    this.turn = nextTurn(this.turn);
    this.isOver = this.turn.seed !== undefined;
  }
}

/**
 * A runner's whole life. `load` runs no bot code; it returns the function that plays one game with a fresh
 * bot, and that returns only when its session is over.
 */
export async function serve(
  load: (artefact: Buffer, memoryMb: number, copiesMb: number) => Play | Promise<Play>,
): Promise<never> {
  const { artefact, memoryMb, copiesMb } = parse(nextLine(), "load");
  const play = await load(Buffer.from(artefact, "base64"), memoryMb, copiesMb);
  send<RunnerMessage>({ type: "ready", trapsChance: true, takesBatches: play.takesBatches });
  for (let turn = parse(nextLine(), "turn"); ; ) {
    const session = new Session(turn);
    await play(session);
    if (!session.isOver) throw new Error("The runtime left a game before its end.");
    turn = session.turn;
  }
}

export interface Play {
  (session: Session): void | Promise<void>;
  takesBatches?: boolean;
}

function nextLine(): string {
  const line = receiveLine();
  // Nobody is listening, and a normal exit would wait for the isolate.
  if (line === null) process.kill(process.pid, "SIGKILL");
  return line ?? "";
}

function nextTurn({ type, lastLine, moveCpuMs }: TurnMessage): TurnMessage {
  const line = nextLine();
  return line.startsWith(">") ? { type, input: line.slice(1), lastLine, moveCpuMs } : parse(line, "turn");
}

function parse<Type extends ParentMessage["type"]>(
  line: string,
  type: Type,
): Extract<ParentMessage, { type: Type }> {
  const message = JSON.parse(line);
  if (message.type !== type) throw new Error(`Expected a ${type} message.`);
  return message;
}

export const seedDigits = (seed: string): string => hash("sha256", seed);
