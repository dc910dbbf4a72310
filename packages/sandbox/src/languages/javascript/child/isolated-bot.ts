import { createHash } from "node:crypto";
import type IsolatedVm from "isolated-vm";
import { ANSWER_CHARS, LOG_BYTES } from "../../../limits.ts";
import type { RunnerMessage } from "../../../messages.ts";
import type { BotFault } from "../../../types.ts";
import type { Artefact } from "../artefact.ts";
import type { Host } from "../guest/host.ts";
import { BOT_SCRIPT, faultOf } from "./stack.ts";

export interface Setup {
  ivm: typeof IsolatedVm;
  /** The bundle of `guest/main.ts`. */
  guest: string;
  artefact: Artefact;
  memoryMb: number;
}

type Ending = { type: "answer"; answer: string } | { type: "fault"; fault: BotFault };

const MIN_ISOLATE_MB = 8;

/** A bot for the length of one game. Only strings and numbers cross between it and this process. */
export class IsolatedBot {
  readonly #artefact: Artefact;
  readonly #isolate: IsolatedVm.Isolate;
  readonly #context: IsolatedVm.Context;
  readonly #takeTurn: IsolatedVm.Reference;
  readonly #bornAt: number;
  #isLoaded = false;
  #ending: Ending | undefined;

  constructor({ ivm, guest, artefact, memoryMb }: Setup, seed: string, onLog: (text: string) => void) {
    this.#artefact = artefact;
    this.#isolate = new ivm.Isolate({ memoryLimit: Math.max(MIN_ISOLATE_MB, memoryMb) });
    this.#context = this.#isolate.createContextSync();
    let logged = 0;
    const host: Host = {
      cpuMs: () => threadCpuMs() - this.#bornAt,
      log: (text) => {
        // The parent makes the exact cut. A character is at least a byte, so it has all that it needs.
        if (logged <= LOG_BYTES) onLog(text.slice(0, LOG_BYTES + 1));
        logged += text.length;
        return logged <= LOG_BYTES;
      },
      answer: (answer) => {
        if (answer.length <= ANSWER_CHARS) this.#ending ??= { type: "answer", answer };
        else host.fail(`takeTurn returned more than ${ANSWER_CHARS} characters of JSON.`, "");
      },
      fail: (message, stack) => {
        this.#ending ??= { type: "fault", fault: faultOf(message, stack, artefact.map) };
      },
    };
    this.#takeTurn = this.#context.evalClosureSync(
      `return ${exportsOf(guest)}.start({ cpuMs: $0, log: $1, answer: $2, fail: $3 }, $4, ${exportsOf(artefact.kit ?? "")});`,
      [host.cpuMs, host.log, host.answer, host.fail, createHash("sha256").update(seed).digest("hex")],
      { result: { reference: true } },
    );
    this.#bornAt = threadCpuMs();
  }

  turn(input: string): RunnerMessage {
    const startedAt = threadCpuMs();
    const ending = this.#play(input);
    return { ...ending, cpuMs: threadCpuMs() - startedAt };
  }

  dispose(): void {
    if (!this.#isolate.isDisposed) this.#isolate.dispose();
  }

  #play(input: string): Ending {
    this.#ending = undefined;
    try {
      if (!this.#isLoaded) this.#load();
      // This also runs promise jobs until none is left. There are no timers, so what is pending stays so.
      this.#takeTurn.applySync(undefined, [input]);
    } catch (error) {
      // isolated-vm throws at the memory limit, and for a rejection that the bot left unhandled.
      if (this.#isolate.isDisposed) return { type: "fault", fault: { kind: "memory", message: "" } };
      const stack = error instanceof Error ? (error.stack ?? "") : "";
      return { type: "fault", fault: faultOf(String(error), stack, this.#artefact.map) };
    }
    return this.#ending ?? { type: "answer", answer: "a promise that never settles" };
  }

  #load(): void {
    this.#isLoaded = true;
    // The bot's code starts on line 1, as its source map expects.
    const script = `__hilltopLoad(async function (__hilltop) {\n${this.#artefact.code}\n});`;
    this.#context.evalSync(script, { filename: BOT_SCRIPT, lineOffset: -1 });
  }
}

function exportsOf(commonJs: string): string {
  return `((module) => { "use strict";\n${commonJs}\nreturn module.exports; })({ exports: {} })`;
}

function threadCpuMs(): number {
  process.cpuUsage(); // Makes the kernel bring the running thread's account up to date.
  const { user, system } = process.threadCpuUsage();
  return (user + system) / 1000;
}
