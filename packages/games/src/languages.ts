import { existsSync } from "node:fs";
import { LANGUAGE_IDS, type LanguageId } from "@hilltop/contract";
import type { Game } from "./types.ts";

const CALLING_LANGUAGES: readonly LanguageId[] = ["javascript", "typescript", "python", "lua"];

export const callKitOf = (game: Game): URL => new URL("kit/calls.ts", game.folder);

export function languagesOf(game: Game): readonly LanguageId[] {
  return existsSync(callKitOf(game)) ? CALLING_LANGUAGES : LANGUAGE_IDS;
}

/** Why the game takes no bots in this language, or null if it does. */
export function languageRefusal(game: Game, language: LanguageId): string | null {
  const taken = languagesOf(game);
  return taken.includes(language) ? null : `${game.title} takes no ${language}, only ${taken.join(", ")}.`;
}
