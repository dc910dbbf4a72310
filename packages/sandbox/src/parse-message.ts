import { z } from "zod";
import { ANSWER_CHARS, MESSAGE_CHARS, STACK_CHARS } from "./limits.ts";
import type { RunnerMessage } from "./messages.ts";
import { safeLine, safeText } from "./text.ts";
import type { BotFault } from "./types.ts";

const cpuMs = z.number().nonnegative();
const oneLine = z.string().transform((text) => safeLine(text, MESSAGE_CHARS));

const fault = z.object({
  kind: z.enum(["error", "timeout", "memory"]),
  message: oneLine,
  file: oneLine.optional(),
  line: z.int32().optional(),
  stack: z
    .string()
    .transform((text) => safeText(text, STACK_CHARS))
    .optional(),
});

const message = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("ready"),
    isUnconfined: z.boolean().optional(),
    trapsChance: z.boolean().optional(),
    takesBatches: z.boolean().optional(),
  }),
  z.object({ type: z.literal("chance") }),
  z.object({ type: z.literal("log"), text: z.string() }),
  z.object({ type: z.literal("answer"), answer: z.string().max(ANSWER_CHARS), cpuMs }),
  z.object({ type: z.literal("fault"), fault, cpuMs }),
]);

/** A runner shares its process with a bot, so nothing that it says is taken unchecked. */
export function parseMessage(line: string): RunnerMessage | null {
  const space = line.startsWith("=") ? line.indexOf(" ") : -1;
  if (space > 0) {
    const [cpuMs, answer] = [Number(line.slice(1, space)) / 1000, line.slice(space + 1)];
    const isValid = cpuMs >= 0 && Number.isFinite(cpuMs) && answer.length <= ANSWER_CHARS;
    return isValid ? { type: "answer", answer, cpuMs } : null;
  }
  try {
    return message.parse(JSON.parse(line));
  } catch {
    return null;
  }
}

/** Reads the JSON of an error that a bot has survived. */
export function parseFault(json: string): BotFault {
  try {
    return { ...fault.parse(JSON.parse(json)), kind: "error" };
  } catch {
    return { kind: "error", message: "An uncaught error ended its turn." };
  }
}
