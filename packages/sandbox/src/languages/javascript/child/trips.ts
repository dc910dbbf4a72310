// The runner's side of `tracks.ts`. The games share an isolate, and so its compiled code and its memory limit.
// Each has a context of its own.
import type IsolatedVm from "isolated-vm";
import { LOG_BYTES } from "../../../limits.ts";
import type { TrackAnswer, TrackTurn } from "../../../messages.ts";
import { exportsOf, type GuestSetup, type Host, newIsolate } from "../../shared/guest.ts";
import { type Session, seedDigits, threadCpuMs } from "../../shared/session.ts";
import { BOT_ORIGIN } from "./stack.ts";

interface Track {
  entry: IsolatedVm.Reference;
  seed: string;
  earlierTurnsMs: number;
  logged: number;
}

/** `kit` and `bot` are sources, as for a `Guest`. */
export function playTrips(setup: GuestSetup, kit: string, bot: string, session: Session): void {
  const isolate = newIsolate(setup);
  const tracks = new Map<number, Track>();
  let now: { track: Track; startedAt: number; log: string; answer?: string; hasFailed?: true };

  const host: Pick<Host, "seed" | "cpuMs" | "log" | "answer" | "fail"> = {
    seed: () => seedDigits(now.track.seed),
    cpuMs: () => now.track.earlierTurnsMs + threadCpuMs() - now.startedAt,
    log(text) {
      if (now.track.logged <= LOG_BYTES) now.log += text.slice(0, LOG_BYTES + 1);
      now.track.logged += text.length;
      return now.track.logged <= LOG_BYTES;
    },
    answer(text) {
      now.answer ??= text;
    },
    fail() {
      now.hasFailed = true;
    },
  };
  const start = `(${Object.keys(host)}) => ${exportsOf(setup.script)}.start({ ${Object.keys(host)} }, ${kit})`;
  const starter = isolate.compileScriptSync(start);
  let script: IsolatedVm.Script | undefined;

  const open = (seed: string): Track => {
    const context = isolate.createContextSync();
    const entry = starter
      .runSync(context, { reference: true })
      .applySync(undefined, Object.values(host), { result: { reference: true } });
    script ??= isolate.compileScriptSync(bot, BOT_ORIGIN);
    script.runSync(context);
    return { entry, seed, earlierTurnsMs: 0, logged: 0 };
  };

  let clock = 0;
  const play = ([number, input, seed]: TrackTurn): TrackAnswer => {
    if (seed !== undefined) {
      tracks.set(number, open(seed));
      clock = threadCpuMs();
    }
    now = { track: tracks.get(number) as Track, startedAt: clock, log: "" };
    now.track.entry.applySync(undefined, [input]);
    if (now.hasFailed || now.answer === undefined) throw new Error("The bot gave no answer.");
    clock = threadCpuMs();
    const cpuMs = clock - now.startedAt;
    now.track.earlierTurnsMs += cpuMs;
    return [now.answer, Math.round(1000 * cpuMs), now.log];
  };

  try {
    while (!session.isOver) {
      const turns: TrackTurn[] = JSON.parse(session.turn.input);
      clock = threadCpuMs();
      session.answer(JSON.stringify(turns.map(play)));
    }
  } catch {
    session.fail({ kind: "error", message: "A game went wrong on its track." });
  }
  if (!isolate.isDisposed) isolate.dispose();
}
