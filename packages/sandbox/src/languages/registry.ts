import { SandboxError } from "../errors.ts";
import type { LanguageId } from "../types.ts";
import { javascript, typescript } from "./javascript/language.ts";
import type { Language } from "./language.ts";

export const languages: readonly Language[] = [javascript, typescript];

export function languageOf(id: LanguageId): Language {
  const language = languages.find((candidate) => candidate.id === id);
  if (!language) throw new SandboxError(`This server can't run ${id}.`);
  return language;
}
