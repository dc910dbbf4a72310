import type { Game, Json, Protocol } from "@hilltop/games";
import type { Program } from "@hilltop/sandbox";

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
