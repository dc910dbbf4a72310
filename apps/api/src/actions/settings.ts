import { Refusal, type Settings } from "@hilltop/contract";
import { formats } from "@hilltop/formats";
import { type Game, gameCpuMsOf, objectionTo } from "@hilltop/games";
import { languagesOf } from "@hilltop/match";
import { languageNamed } from "@hilltop/sandbox";
import { makeSecret } from "@hilltop/store";

export function defaultSettings(game: Game): Settings {
  const seed = makeSecret("seed");
  return {
    ...game.defaults,
    gameCpuMs: game.defaults.gameCpuMs ?? null,
    format: null,
    ranking: null,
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
  if (patch.format && !formats.some(({ id }) => id === patch.format)) {
    const ids = formats.map(({ id }) => id).join(", ");
    throw new Refusal(400, `settings.format: "${patch.format}" is not one of ${ids}.`, "settings.format");
  }
  const options = game.options.safeParse({ ...settings.options, ...patch.options });
  const [issue] = options.error?.issues ?? [];
  if (issue) {
    const field = ["settings", "options", ...issue.path].join(".");
    throw new Refusal(400, `${field}: ${issue.message}`, field);
  }
  const languages = patch.languages && {
    languages: [...new Set(patch.languages.map((name) => idOfLanguage(game, name)))],
  };
  const applied = { ...settings, ...patch, ...languages, options: options.data as Settings["options"] };
  const objection = objectionTo(game, applied);
  if (objection) {
    const field = `settings.${objection.setting}`;
    throw new Refusal(400, `${field}: ${objection.message}`, field);
  }
  return { ...applied, gameCpuMs: gameCpuMsOf(game, applied) };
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
