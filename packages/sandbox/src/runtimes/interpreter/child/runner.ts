// The process that plays one Python or Lua bot.
import { MESSAGE_CHARS, STACK_CHARS } from "../../../limits.ts";
import type { BotFault } from "../../../types.ts";
import { Batches } from "../../isolate/batches.ts";
import { type Session, serve } from "../../isolate/session.ts";
import { endedEarly, Stdio } from "../../isolate/stdio.ts";
import { parseArtefact } from "../artefact.ts";
import type { Host, Script } from "../guest/types.ts";
import { callGuest, ivm } from "./isolated.ts";

const CALLS = [
  "start",
  "seed",
  "cpuMs",
  "log",
  "read",
  "write",
  "input",
  "answer",
  "ask",
  "fail",
  "exited",
] as const;
const NO_BOT = "There is no function named take_turn, and the program ended without reading its input.";

serve((bytes, memoryMb, copiesMb) => {
  const { mode, entry, kit, files } = parseArtefact(bytes);
  const decoded: Script["files"] = files.map(([path, text]) => [
    path,
    new Uint8Array(Buffer.from(text, "base64")),
  ]);
  const kits = mode === "calls" ? { kit: null, callKit: kit } : { kit, callKit: null };
  const guest = callGuest(
    "boot",
    [{ mode, entry, ...kits, files: decoded, memoryMb } satisfies Script],
    copiesMb,
  );
  const entryOf = (name: string): ((...args: unknown[]) => void) => {
    const reference = guest.getSync(name, { reference: true });
    return (...args) => reference.applySync(undefined, args);
  };
  let host: Host;
  const connect = entryOf("connect");
  for (const name of CALLS) connect(name, new ivm.Callback((value: unknown) => host[name](value as never)));
  const [play, openCopy, playCopy] = [entryOf("play"), entryOf("openCopy"), entryOf("playCopy")];

  const playCopies = (batches: Batches): void =>
    batches.serve({
      open: openCopy,
      play(number, input) {
        host = copyHostOf(batches, input);
        playCopy(number);
      },
    });
  return (session) => {
    host = hostOf(session, mode === "program");
    try {
      if (session.turn.isBatch) playCopies(new Batches(session));
      else play();
    } catch (error) {
      // isolated-vm gives up an isolate at its memory limit, which only a bot's files can reach.
      if (!/memory limit|disposed/.test(`${error}`)) throw error;
      session.fail({ kind: "memory", message: "" });
    }
  };
});

function hostOf(session: Session, isProgram: boolean): Host {
  const stdio = new Stdio(session);
  let hasUsedStdio = false;
  return {
    start: () => session.startClock(),
    seed: () => session.seed(),
    cpuMs: () => session.cpuMs(),
    log: (text) => session.log(text),
    read() {
      hasUsedStdio = true;
      const input = stdio.read();
      return session.isOver ? null : input;
    },
    write(text) {
      hasUsedStdio = true;
      stdio.write(text);
      return !session.isOver;
    },
    input: () => session.turn.input,
    answer(text) {
      session.answer(text);
      return session.isOver ? null : session.turn.input;
    },
    ask(request) {
      session.ask(request);
      return session.isOver ? null : session.turn.input;
    },
    fail: (json) => session.fail(parseFault(json)),
    exited(code) {
      if (isProgram && code === 0 && !hasUsedStdio) session.fail({ kind: "error", message: NO_BOT });
      else stdio.exited(code);
    },
  };
}

/** Only a function bot's copies share a process, and those have no standard streams and make no calls. */
function copyHostOf(batches: Batches, input: string): Host {
  const { seed, cpuMs, log, fail } = batches;
  return {
    seed,
    cpuMs,
    log,
    start() {},
    read: () => null,
    write: () => false,
    ask: () => null,
    input: () => (batches.hasAnswered ? null : input),
    answer(text) {
      batches.answer(text);
      return "";
    },
    fail: (json) => fail(parseFault(json)),
    exited: (code) => fail(endedEarly(code)),
  };
}

/** A bot can write to the driver's device too, and nothing that it writes may break the protocol. */
function parseFault(json: string): BotFault {
  const text = (value: unknown, chars: number) =>
    typeof value === "string" ? value.slice(0, chars) : undefined;
  try {
    const { kind, message, file, line, stack } = JSON.parse(json);
    return {
      kind: kind === "memory" ? "memory" : "error",
      message: text(message, 2 * MESSAGE_CHARS) ?? "",
      file: text(file, MESSAGE_CHARS),
      line: Number.isInteger(line) && line > 0 && line < 2 ** 31 ? line : undefined,
      stack: text(stack, 2 * STACK_CHARS),
    };
  } catch {
    return { kind: "error", message: "The bot failed, with an error that can't be read." };
  }
}
