// What a host's game imports as "hilltop/game/program": a referee that is a program in any language. docs/referees.md
// describes the lines that it reads and writes.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { setTimeout as delay } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { z } from "zod";
import { faultOf } from "../errors.ts";
import type { Copy, Game, Json, Outcome, Seat, Table } from "../types.ts";

const STDERR_CHARS = 1000;
const QUOTED_CHARS = 200;
const LAST_WORDS_MS = 1000;

const seat = z.int().min(0);
const json = z.custom<Json>((value) => value !== undefined, "is missing");
const numbers = z.array(z.number());

const Message = z.discriminatedUnion("type", [
  z.strictObject({ type: z.literal("ask"), questions: z.array(z.strictObject({ seat, view: json })) }),
  z.strictObject({ type: z.literal("tell"), seat, view: json }),
  z.strictObject({ type: z.literal("refuse"), seat, reason: z.string() }),
  z.strictObject({ type: z.literal("spawn"), seat }),
  z.strictObject({ type: z.literal("close"), seat }),
  z.strictObject({ type: z.literal("setup"), setup: json }),
  z.strictObject({ type: z.literal("move"), move: json }),
  z.strictObject({
    type: z.literal("end"),
    scores: numbers,
    ranks: numbers.optional(),
    margins: numbers.optional(),
    tiebreaks: numbers.optional(),
    reason: z.string().optional(),
  }),
]);
type Message = z.infer<typeof Message>;

/** A referee that starts this command for each game, in the folder of the module that calls this. */
export function programReferee(argv: readonly (string | URL)[], folder?: string): Game["referee"] {
  const [command, ...parameters] = argv.map((word) => (word instanceof URL ? fileURLToPath(word) : word));
  if (!command) throw new Error('programReferee needs a command, such as ["python3", "referee.py"].');

  return async (table) => {
    const child = spawn(command, parameters, { cwd: folder });
    await once(child, "spawn").catch((error: NodeJS.ErrnoException) => {
      throw new Error(`Its program ${command} can't be started (${error.code}).`);
    });
    const exited = once(child, "exit");
    let stderr = "";
    child.stderr.setEncoding("utf8").on("data", (text) => (stderr = (stderr + text).slice(-STDERR_CHARS)));
    child.stdin.on("error", () => {}); // It has ended, and its output says why.
    try {
      // A process that it started may hold its output open, so its last words get a moment and no more.
      const drained = Promise.race([once(child, "close"), exited.then(() => delay(LAST_WORDS_MS))]);
      const lines = createInterface({ input: child.stdout, crlfDelay: Infinity });
      void drained.then(() => lines.close());
      const outcome = await converse(table, lines, (message) =>
        child.stdin.write(`${JSON.stringify(message)}\n`),
      );
      if (outcome) return outcome;
      const [[code, signal]] = await Promise.all([exited, drained]);
      throw new Error(
        `Its program ended before the game did, with ${signal ?? `exit code ${code}`}. ${stderr}`.trim(),
      );
    } finally {
      child.kill("SIGKILL");
      await exited;
    }
  };
}

/** Resolves to the outcome, or to null if the lines end without one. */
async function converse(
  { seats, options, limits, random, replay }: Table,
  lines: AsyncIterable<string>,
  send: (message: object) => unknown,
): Promise<Outcome | null> {
  /** Copies are numbered after the seats. */
  const askable: (Seat | Copy)[] = [...seats];
  const at = (number: number): Seat | Copy => {
    const found = askable[number];
    if (!found)
      throw new Error(`Its program named seat ${number}, but they go from 0 to ${askable.length - 1}.`);
    return found;
  };
  const ask = (question: { seat: number; view: Json }) =>
    at(question.seat)
      .ask(question.view, (answer) => ({
        seat: question.seat,
        answer: typeof answer === "symbol" ? null : (answer ?? null),
      }))
      .catch((error) => ({
        seat: question.seat,
        fault: { kind: faultOf(error).kind, message: error.message },
      }));

  const described = seats.map(({ index, role, team, bot }) => ({ index, role, team, bot }));
  send({ type: "start", seats: described, options, limits, seed: random.int(0, 2 ** 31 - 1) });
  for await (const line of lines) {
    if (line.trim() === "") continue;
    const message = parse(line);
    switch (message.type) {
      case "ask":
        send({ type: "answers", answers: await Promise.all(message.questions.map(ask)) });
        break;
      case "tell":
        await at(message.seat).tell(message.view);
        break;
      case "refuse":
        await at(message.seat).refuse(message.reason);
        break;
      case "spawn":
        send({ type: "spawned", seat: askable.push(at(message.seat).spawn()) - 1 });
        break;
      case "close": {
        const copy = at(message.seat);
        if (!("close" in copy) || message.seat < seats.length)
          throw new Error("Its program closed a seat that is no copy.");
        await copy.close();
        break;
      }
      case "setup":
        replay.setup = message.setup;
        break;
      case "move":
        replay.moves.push(message.move);
        break;
      case "end":
        return message;
    }
  }
  return null;
}

function parse(line: string): Message {
  try {
    return Message.parse(JSON.parse(line));
  } catch (error) {
    const reason =
      error instanceof z.ZodError
        ? z.prettifyError(error)
        : "That is not JSON. Print notes to standard error.";
    throw new Error(`Its program wrote ${line.slice(0, QUOTED_CHARS)}: ${reason}`);
  }
}
