import { type Game, languageRefusal } from "@hilltop/games";
import { type BuildResult, build, type Source } from "@hilltop/sandbox";

/** Builds a source with the game's kit. */
export async function buildBot(game: Game, source: Source): Promise<BuildResult> {
  const message = languageRefusal(game, source.language);
  return message ? { problem: { message } } : build(source, new URL("kit/", game.folder));
}
