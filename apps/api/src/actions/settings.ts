import { isDeepStrictEqual } from "node:util";
import { type ArenaPatch, Refusal, type Settings, USUAL_SETTINGS } from "@hilltop/contract";
import { formats } from "@hilltop/formats";
import { type Game, gameCpuMsOf, mergeOptions, objectionTo, termsOf } from "@hilltop/games";
import { languagesOf } from "@hilltop/match";
import { languageNamed } from "@hilltop/sandbox";
import { type ArenaRow, makeSecret, settingsOf } from "@hilltop/store";

export function defaultSettings(game: Game): Settings {
  return {
    ...game.defaults,
    ...USUAL_SETTINGS,
    gameCpuMs: game.defaults.gameCpuMs ?? null,
    seed: makeSecret("seed"),
  };
}

/** Lays a patch over settings, and has the game check its options and fill them in. */
export function applySettings(game: Game, settings: Settings, patch: Partial<Settings> = {}): Settings {
  if (patch.format && !formats.some(({ id }) => id === patch.format)) {
    const ids = formats.map(({ id }) => id).join(", ");
    throw new Refusal(400, `settings.format: "${patch.format}" is not one of ${ids}.`, "settings.format");
  }
  const options = mergeOptions(game, settings.options, patch.options);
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
  if (
    applied.opensAt &&
    applied.closesAt &&
    patch.opensAt &&
    Date.parse(applied.opensAt) > Date.parse(applied.closesAt)
  )
    throw new Refusal(400, "settings.opensAt: must not be after the closing time.", "settings.opensAt");
  // The final run's settings must make sense too, and nobody will be there to hear of it when it starts.
  if (applied.finalRun) applySettings(game, { ...applied, finalRun: null }, applied.finalRun);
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

/** Refuses a change that was made from a view of the arena that is out of date. */
export function requireExpected(
  game: Game,
  arena: ArenaRow,
  { title, settings = {} }: ArenaPatch["expected"] = {},
): void {
  const { format, ranking } = termsOf(game, arena.play);
  const { options: stored, ...present } = {
    ...settingsOf(arena),
    format: format.id,
    ranking,
    title: arena.title,
  };
  const { options = {}, ...others } = settings;
  const differing = (expected: object, now: Record<string, unknown>): string[] =>
    Object.entries(expected).flatMap(([name, value]) =>
      value === undefined || isDeepStrictEqual(value, now[name] ?? null) ? [] : name,
    );
  const changed = [...differing({ title, ...others }, present), ...differing(options, stored)];
  if (changed.length > 0)
    throw new Refusal(
      409,
      `Someone has changed ${changed.join(", ")} in the meantime. Nothing was saved.`,
      "expected",
    );
}
