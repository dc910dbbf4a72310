// What a host's game imports as "hilltop/game". It may be bundled for a browser, so it imports nothing of Node.
import type { Game, GameDefaults, Json } from "../types.ts";

export type * from "@hilltop/sandbox/runtimes/isolate/calls/kit";
export { z } from "zod";
export type * from "../drawing.ts";
export * from "../errors.ts";
export type { Random } from "../random.ts";
export type * from "../types.ts";
export * from "./grid-film.ts";

type Needed = "id" | "format" | "roles" | "referee";

/** A game, of which all but four parts have a default. */
export type GameDefinition<Options = unknown, View = Json> = Pick<Game<Options, View>, Needed> &
  Partial<Omit<Game<Options, View>, Needed | "defaults" | "module">> & { defaults?: Partial<GameDefaults> };

/** Gives an editor the types of a definition. */
export function defineGame<Options = unknown, View = Json>(
  definition: GameDefinition<Options, View>,
): GameDefinition<Options, View> {
  return definition;
}
