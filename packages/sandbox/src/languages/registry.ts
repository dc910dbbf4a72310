import { posix } from "node:path";
import { SandboxError } from "../errors.ts";
import type { LanguageId } from "../types.ts";
import type { Language } from "./language.ts";

/** Every language, a line each, in the order in which lists show them. */
export const languages: readonly Language[] = [
  (await import("./javascript/language.ts")).javascript,
  (await import("./javascript/language.ts")).typescript,
  (await import("./python/language.ts")).python,
  (await import("./lua/language.ts")).lua,
  (await import("./java/language.ts")).java,
  (await import("./c/language.ts")).c,
  (await import("./c/language.ts")).cpp,
  (await import("./rust.ts")).rust,
  (await import("./wasm.ts")).wasm,
];

export function languageOf(id: LanguageId): Language {
  const language = languages.find((candidate) => candidate.id === id);
  if (!language) throw new SandboxError(`This server can't run ${id}.`);
  return language;
}

/** Finds a language by its id or an alias, in any letter case. */
export function languageNamed(text: string): Language | undefined {
  const name = text.trim().toLowerCase();
  return languages.find(({ id, aliases }) => id === name || aliases.includes(name));
}

/** The language in which this file could be a bot's entry. */
export function languageOfPath(path: string): Language | undefined {
  if (path.endsWith(".d.ts")) return undefined;
  const extension = posix.extname(path).toLowerCase();
  return languages.find(({ extensions }) => extensions.includes(extension));
}

/** The languages that a worker must have to play bots that were built from these. */
export function needsToPlay(ids: readonly LanguageId[]): LanguageId[] {
  return [...new Set(ids.map((id) => languages.find((each) => each.id === id)?.playsAs ?? id))];
}
