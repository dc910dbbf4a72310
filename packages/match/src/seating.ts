import type { Game } from "@hilltop/games";
import { RefereeError } from "./errors.ts";

/** The game's options with their defaults, and the role of each seat. */
export function seatingOf(game: Game, unchecked: unknown): { options: unknown; roles: readonly string[] } {
  try {
    const options = game.options.parse(unchecked ?? {});
    return { options, roles: game.seats(options) };
  } catch (cause) {
    throw new RefereeError(`${game.id} can't be played with these options: ${cause}`, { cause });
  }
}
