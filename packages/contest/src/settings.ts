import { isDeepStrictEqual } from "node:util";
import { type ArenaPatch, Refusal, type Settings, USUAL_SETTINGS } from "@hilltop/contract";
import { formats } from "@hilltop/formats";
import { type Game, gameCpuMsOf, mergeOptions, objectionTo, termsOf } from "@hilltop/games";
import { takesNames } from "./people.ts";
import type { ArenaSettings, Decision, Means } from "./state.ts";

const textOf = (time: Date | null) => time?.toISOString() ?? null;
const timeOf = (text: string | null) => (text === null ? null : new Date(text));

/** The settings that take effect at once, and are stored as they are shown. */
const PLAIN = [
  "visibility",
  "finalRun",
  "revealsRounds",
  "idleGamesPerHour",
  "accepts",
  "maxBotsPerUser",
  "publicSources",
  "publicNames",
  "languages",
  "runtime",
  "sourceMb",
] as const;

const plainOf = (from: Pick<Settings, (typeof PLAIN)[number]>) =>
  Object.fromEntries(PLAIN.map((name) => [name, from[name]])) as typeof from;

/** An arena's settings, as the API shows them. */
export function settingsOf(arena: ArenaSettings): Settings {
  const times = {
    opensAt: textOf(arena.opensAt),
    freezesAt: textOf(arena.freezesAt),
    closesAt: textOf(arena.closesAt),
  };
  return { ...arena.play, ...times, ...plainOf(arena) };
}

function storedOf({
  opensAt,
  freezesAt,
  closesAt,
  ...settings
}: Settings): Omit<ArenaSettings, "title" | "description"> {
  const play = Object.fromEntries(Object.entries(settings).filter(([name]) => !(name in plainOf(settings))));
  const times = { opensAt: timeOf(opensAt), freezesAt: timeOf(freezesAt), closesAt: timeOf(closesAt) };
  return { play: play as ArenaSettings["play"], ...times, ...plainOf(settings) };
}

export function newArena(
  game: Game,
  seed: string,
  { title = game.title, description = "", settings = {} }: ArenaPatch,
): ArenaSettings {
  const usual = {
    ...game.defaults,
    ...USUAL_SETTINGS,
    clock: game.defaults.clock ?? "cpu",
    gameCpuMs: game.defaults.gameCpuMs ?? null,
    seed,
  };
  return { title, description, ...storedOf(patched(game, usual, settings, true)) };
}

export function changeSettings(
  { arena, members, origins, tasks }: Decision,
  { patch }: { patch: ArenaPatch },
  { game }: Means,
): void {
  if (!game) throw new Refusal(503, "This server doesn't have the arena's game.");
  requireExpected(game, arena, patch.expected);
  const next = storedOf(patched(game, settingsOf(arena), patch.settings ?? {}));
  const changesAudience = next.visibility !== arena.visibility || next.publicNames !== arena.publicNames;
  if (changesAudience && !takesNames(next) && members.some(({ listed }) => listed))
    throw refusalOf(
      ["visibility"],
      "Outsiders would see the class list's names beside scores. Keep the arena private, or say that they may be public (publicNames).",
    );
  if (changesAudience || next.publicSources !== arena.publicSources) requireAsHidden(next, origins);
  // A revision starts idle play, or ends it.
  if (next.idleGamesPerHour + arena.idleGamesPerHour > 0) tasks.push({ kind: "revise" });
  if (next.freezesAt && +next.freezesAt !== arena.freezesAt?.getTime()) arena.isRevealed = false;
  Object.assign(arena, next, {
    title: patch.title ?? arena.title,
    description: patch.description ?? arena.description,
  });
}

export const BY_SECRECY = ["public", "unlisted", "private"] as const;

/** An arena shows nothing that is hidden where its bots came from. */
export function requireAsHidden(
  { visibility, publicSources }: Pick<Settings, "visibility" | "publicSources">,
  origins: Decision["origins"],
): void {
  for (const origin of origins) {
    if (BY_SECRECY.indexOf(visibility) < BY_SECRECY.indexOf(origin.visibility))
      throw refusalOf(
        ["visibility"],
        `Its bots come from ${origin.title}, which is ${origin.visibility}. Change that first.`,
      );
    if (publicSources && !origin.publicSources)
      throw refusalOf(
        ["publicSources"],
        `Its bots come from ${origin.title}, where sources are private. Change that first.`,
      );
  }
}

const refusalOf = (path: PropertyKey[], message: string): Refusal => {
  const field = ["settings", ...path].join(".");
  return new Refusal(400, `${field}: ${message}`, field);
};

/** Lays a patch over settings, and has the game check its options and fill them in. */
function patched(game: Game, settings: Settings, patch: Partial<Settings>, isNew = false): Settings {
  const ids = formats.map(({ id }) => id);
  if (patch.format && !ids.includes(patch.format))
    throw refusalOf(["format"], `"${patch.format}" is not one of ${ids.join(", ")}.`);
  const options = mergeOptions(game, settings.options, patch.options);
  const [issue] = options.error?.issues ?? [];
  if (issue) throw refusalOf(["options", ...issue.path], issue.message);
  const next = { ...settings, ...patch, options: options.data as Settings["options"] };
  const objection = objectionTo(game, next);
  if (objection) throw refusalOf([objection.setting], objection.message);
  if (next.clock === "counted" && next.runtime === "native")
    throw refusalOf(
      [patch.runtime ? "runtime" : "clock"],
      "The counted clock can't count the work of native bots.",
    );
  if (Date.parse(next.opensAt ?? "") > Date.parse(next.closesAt ?? "")) {
    if (patch.opensAt) throw refusalOf(["opensAt"], "must not be after the closing time.");
    if (patch.closesAt) throw refusalOf(["closesAt"], "must not be before the opening time.");
  }
  const { format } = termsOf(game, next);
  if (patch.idleGamesPerHour && !format.idle)
    throw refusalOf(["idleGamesPerHour"], "Only a ladder has idle games.");
  if (format.traits.hasBracket && patch.finalRun)
    throw refusalOf(["finalRun"], "A bracket is played after closing anyway, and so has no final run.");
  if (format.traits.hasBracket) next.finalRun = null;
  // The final run's settings must make sense too, and nobody will be there to hear of it when it starts.
  if (next.finalRun) patched(game, { ...next, finalRun: null }, { ...next.finalRun, finalRun: null });
  // A crowd's seats follow from its names, so an entrant can try names until one is lucky. A fresh seed makes that useless.
  const isCrowded = (choice: Settings): boolean => termsOf(game, choice).format.traits.isCrowded;
  if (patch.finalRun === undefined && isCrowded(next) && (isNew || !isCrowded(settings)))
    next.finalRun ??= {};
  return { ...next, gameCpuMs: gameCpuMsOf(game, next) };
}

/** Refuses a change that was made from a view of the arena that is out of date. */
function requireExpected(
  game: Game,
  arena: ArenaSettings,
  { title, description, settings = {} }: ArenaPatch["expected"] = {},
): void {
  const { format, ranking } = termsOf(game, arena.play);
  const { options: stored, ...present } = {
    ...settingsOf(arena),
    format: format.id,
    ranking,
    title: arena.title,
    description: arena.description,
  };
  const { options = {}, ...others } = settings;
  const differing = (expected: object, now: Record<string, unknown>): string[] =>
    Object.entries(expected).flatMap(([name, value]) =>
      value === undefined || isDeepStrictEqual(value, now[name] ?? null) ? [] : name,
    );
  const changed = [...differing({ title, description, ...others }, present), ...differing(options, stored)];
  if (changed.length > 0)
    throw new Refusal(
      409,
      `Someone has changed ${changed.join(", ")} in the meantime. Nothing was saved.`,
      "expected",
    );
}
