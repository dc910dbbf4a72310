import type { Game, Json, Protocol } from "@hilltop/games";
import type { Program, Question, Start } from "@hilltop/sandbox";
import { z } from "zod";

/**
 * An answer that isn't JSON becomes a symbol. No rule accepts one, so the game refuses it in its own
 * words, which say what it expected.
 */
export function readJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text === "undefined" ? undefined : Symbol("not JSON");
  }
}

const functionCalls: Protocol = { write: (view: Json) => JSON.stringify(view), read: readJson };
const jsonLines: Protocol = { write: (view: Json) => `${JSON.stringify(view)}\n`, read: readJson };

/** How views and answers are put into text for this bot. */
export function dialectOf(game: Game, style: Program["style"]): Protocol {
  return style === "program" ? (game.protocol ?? jsonLines) : functionCalls;
}

/** Linux limits arguments in size and in number, and takes none with a NUL. */
const Arguments = z
  .array(z.coerce.string())
  .refine((args) => !args.join().includes("\0") && Buffer.byteLength(args.join()) < 128 * 1024);
const EachMove = z.object({ args: Arguments.default([]), stdin: z.string().default("") });

export function questionOf(dialect: Protocol, view: Json, seat: { role: string; turn: number }): Question {
  if (!dialect.eachMove) {
    const isComplete =
      dialect.isComplete && ((lines: readonly string[]) => !!dialect.isComplete?.(lines, view));
    return { input: dialect.write?.(view, seat) ?? "", lastLine: dialect.lastLine, isComplete };
  }
  const { data } = EachMove.safeParse(dialect.eachMove(view, seat));
  if (!data)
    throw new Error(
      "eachMove must return { args, stdin }, and the arguments must be under 128 KB in all, without a NUL.",
    );
  return { input: JSON.stringify(data satisfies Start), isStart: true };
}
