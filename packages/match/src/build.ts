import type { Game } from "@hilltop/games";
import { type BuildResult, build, type Source } from "@hilltop/sandbox";

/** Builds a source with the game's kit. */
export function buildBot(game: Game, source: Source): Promise<BuildResult> {
  return build(source, new URL("kit/", game.folder));
}
