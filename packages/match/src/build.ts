import { existsSync } from "node:fs";
import type { Game } from "@hilltop/games";
import { type BuildResult, build, type LanguageId, languages, type Source } from "@hilltop/sandbox";

export const isPlayedByCalls = (game: Game): boolean => existsSync(new URL("kit/calls.ts", game.folder));

/** The languages that a game takes, whether or not this machine has them. */
export function languagesOf(game: Game): LanguageId[] {
  return languages.filter(({ takesCalls }) => takesCalls || !isPlayedByCalls(game)).map(({ id }) => id);
}

/** Why the game takes no bots in this language, or null if it does. */
export function languageRefusal(game: Game, language: LanguageId): string | null {
  const taken = languagesOf(game);
  return taken.includes(language) ? null : `${game.title} takes no ${language}, only ${taken.join(", ")}.`;
}

/** Builds a source with the game's kit. */
export async function buildBot(game: Game, source: Source): Promise<BuildResult> {
  const message = languageRefusal(game, source.language);
  return message ? { problem: { message } } : build(source, new URL("kit/", game.folder));
}
