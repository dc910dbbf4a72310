// Plays several games side by side, or several copies of a bot, from batches of their turns. They share an isolate, and so its
// compiled code and its memory limit. Each has a context of its own.
import type IsolatedVm from "isolated-vm";
import { SENT_LOG_BYTES } from "../../../limits.ts";
import type { BatchedAnswer, BatchedTurn } from "../../../messages.ts";
import { exportsOf, type GuestSetup, type Host, newIsolate } from "../../../runtimes/isolate/guest.ts";
import { type Session, seedDigits, threadCpuMs } from "../../../runtimes/isolate/session.ts";
import type { BotFault } from "../../../types.ts";
import { BOT_ORIGIN } from "./stack.ts";

interface OpenGame {
  context: IsolatedVm.Context;
  entry: IsolatedVm.Reference;
  seed: string;
  earlierTurnsMs: number;
  logged: number;
}

/** `kit` and `bot` are sources, as for a `Guest`. */
export function playBatches(setup: GuestSetup, kit: string, bot: string, session: Session): void {
  const isolate = newIsolate(setup);
  const games = new Map<number, OpenGame>();
  let now: { game: OpenGame; startedAt: number; log: string; answer?: string; fault?: BotFault };

  const host: Pick<Host, "seed" | "cpuMs" | "log" | "answer" | "fail"> = {
    seed: () => seedDigits(now.game.seed),
    cpuMs: () => now.game.earlierTurnsMs + threadCpuMs() - now.startedAt,
    log(text) {
      if (now.game.logged <= SENT_LOG_BYTES) now.log += text.slice(0, SENT_LOG_BYTES + 1);
      now.game.logged += text.length;
      return now.game.logged <= SENT_LOG_BYTES;
    },
    answer(text) {
      now.answer ??= text;
    },
    fail(message, stack) {
      now.fault ??= setup.faultOf(message, stack);
    },
  };
  const start = `(${Object.keys(host)}) => ${exportsOf(setup.script)}.start({ ${Object.keys(host)} }, ${kit})`;
  const starter = isolate.compileScriptSync(start);
  let script: IsolatedVm.Script | undefined;

  const open = (seed: string): OpenGame => {
    const context = isolate.createContextSync();
    const entry = starter
      .runSync(context, { reference: true })
      .applySync(undefined, Object.values(host), { result: { reference: true } });
    script ??= isolate.compileScriptSync(bot, BOT_ORIGIN);
    script.runSync(context);
    return { context, entry, seed, earlierTurnsMs: 0, logged: 0 };
  };

  let clock = 0;
  const play = ([number, input, seed]: BatchedTurn): BatchedAnswer => {
    if (seed !== undefined) {
      games.get(number)?.entry.release();
      games.get(number)?.context.release();
      games.set(number, open(seed));
      clock = threadCpuMs();
    }
    now = { game: games.get(number) as OpenGame, startedAt: clock, log: "" };
    now.game.entry.applySync(undefined, [input]);
    clock = threadCpuMs();
    const cpuMs = clock - now.startedAt;
    now.game.earlierTurnsMs += cpuMs;
    const microseconds = Math.round(1000 * cpuMs);
    if (now.fault) return ["", microseconds, now.log, JSON.stringify(now.fault)];
    return [now.answer ?? "a promise that never settles", microseconds, now.log];
  };

  try {
    while (!session.isOver) {
      const turns: BatchedTurn[] = JSON.parse(session.turn.input);
      clock = threadCpuMs();
      session.answer(JSON.stringify(turns.map(play)));
    }
  } catch (error) {
    // isolated-vm throws at the memory limit, and for a rejection that the bot left unhandled.
    session.fail(isolate.isDisposed ? { kind: "memory", message: "" } : setup.faultOf(String(error), ""));
  }
  if (!isolate.isDisposed) isolate.dispose();
}
