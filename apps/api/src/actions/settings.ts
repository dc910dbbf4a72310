import { Refusal, type Settings } from "@hilltop/contract";
import { canForfeit, type Game } from "@hilltop/games";
import { languagesOf } from "@hilltop/match";
import { languageNamed } from "@hilltop/sandbox";
import { makeSecret } from "@hilltop/store";

export function defaultSettings(game: Game): Settings {
  const seed = makeSecret("seed");
  return {
    ...game.defaults,
    gameCpuMs: game.defaults.gameCpuMs ?? null,
    gamesPerBot: null,
    seed,
    options: {},
    closesAt: null,
    maxBotsPerUser: 5,
    publicSources: false,
    languages: null,
    sourceMb: 1,
  };
}

/** Lays a patch over settings, and has the game check its options and fill them in. */
export function applySettings(game: Game, settings: Settings, patch: Partial<Settings> = {}): Settings {
  if (patch.onFault === "forfeit" && !canForfeit(game)) {
    throw new Refusal(
      400,
      `settings.onFault: ${game.title} gives no score for a forfeit.`,
      "settings.onFault",
    );
  }
  const options = game.options.safeParse({ ...settings.options, ...patch.options });
  const [issue] = options.error?.issues ?? [];
  if (issue) {
    const field = ["settings", "options", ...issue.path].join(".");
    throw new Refusal(400, `${field}: ${issue.message}`, field);
  }
  try {
    game.seats(options.data);
  } catch (error) {
    throw new Refusal(400, `settings.options: ${(error as Error).message}`, "settings.options");
  }
  const languages = patch.languages && {
    languages: [...new Set(patch.languages.map((name) => idOfLanguage(game, name)))],
  };
  return { ...settings, ...patch, ...languages, options: options.data as Settings["options"] };
}

function idOfLanguage(game: Game, name: string): string {
  const [id, taken] = [languageNamed(name)?.id, languagesOf(game)];
  if (id && taken.includes(id)) return id;
  throw new Refusal(
    400,
    `settings.languages: "${name}" is not one of ${taken.join(", ")}.`,
    "settings.languages",
  );
}
