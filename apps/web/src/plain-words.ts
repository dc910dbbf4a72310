// The API speaks to programs, of headers, field names and UTC. This turns its messages into ones for people.
import type { ApiError, Settings } from "@hilltop/contract";
import { capitalise, formatTime } from "./format.ts";

export const SETTING_NAMES = {
  visibility: "Who can see it",
  opensAt: "Opens at",
  freezesAt: "Freezes at",
  closesAt: "Closes at",
  finalRun: "Final run",
  revealsRounds: "A bracket's rounds",
  idleGamesPerHour: "Idle games an hour",
  accepts: "Entrants may submit",
  maxBotsPerUser: "Bots a user and role",
  sourceMb: "Size of an upload (MB)",
  languages: "Languages",
  runtime: "Where bots run",
  publicSources: "Sources",
  publicNames: "Names from the class list",
  format: "Format",
  ranking: "Ranked by",
  gamesPerMatch: "Games a match",
  gamesPerBot: "Games a bot",
  moveCpuMs: "CPU time a move (ms)",
  gameCpuMs: "CPU time a game (ms)",
  clock: "Clock",
  memoryMb: "Memory (MB)",
  onFault: "A fault",
} satisfies Record<Exclude<keyof Settings, "seed" | "options">, string>;

const CAMEL_NAMES = Object.keys(SETTING_NAMES).filter((name) => /[A-Z]/.test(name));
const SETTING = new RegExp(`( \\()?\\b(${CAMEL_NAMES.join("|")})\\b(\\))?`, "g");
const UTC_TIME = /\d{4}-\d\d-\d\dT[\d:.]+Z/g;

export const withLocalTimes = (text: string): string => text.replace(UTC_TIME, formatTime);

/** What people call a field, such as "Food rate" for `settings.options.foodRate`. */
export function nameOf(field: string): string {
  const key = field.split(".").findLast((part) => !/^\d+$/.test(part)) ?? field;
  return Object.hasOwn(SETTING_NAMES, key)
    ? SETTING_NAMES[key as keyof typeof SETTING_NAMES]
    : capitalise(key.replace(/(?<=[a-z])(?=[A-Z\d])/g, " ").toLowerCase());
}

export function inPlainWords({
  status,
  detail,
  errors = [],
}: Pick<ApiError, "status" | "detail" | "errors">): string {
  if (status === 401 && detail.includes("Authorization"))
    return "You are not signed in. Sign in, and try again.";
  const named = errors.filter(({ field }) => detail.includes(`${field}: `));
  if (status === 404 && named.length > 0) return "There is no such page.";
  return named
    .reduce((text, { field }) => text.replace(`${field}: `, `${nameOf(field)}: `), withLocalTimes(detail))
    .replace(SETTING, (_all, open = "", name, close = "") =>
      open && close ? "" : `${open}“${nameOf(name)}”${close}`,
    );
}
