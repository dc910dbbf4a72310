import { type Game, rolesOf } from "@hilltop/games";
import { RefereeError } from "./errors.ts";

/** The game's options with their defaults, and the role of each seat. */
export function seatingOf(
  game: Game,
  unchecked: unknown,
  entrants?: number,
): { options: unknown; roles: readonly string[] } {
  try {
    const options = game.options.parse(unchecked ?? {});
    return { options, roles: rolesOf(game, options, entrants) };
  } catch (cause) {
    throw new RefereeError(`${game.id} can't be played with these options: ${cause}`, { cause });
  }
}
