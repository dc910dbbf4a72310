import { SandboxError } from "../errors.ts";
import type { LanguageId } from "../types.ts";
import { c, cpp } from "./c/language.ts";
import { java } from "./java/language.ts";
import { javascript, typescript } from "./javascript/language.ts";
import type { Language } from "./language.ts";
import { lua } from "./lua/language.ts";
import { python } from "./python/language.ts";
import { rust } from "./rust/language.ts";
import { wasm } from "./wasi/language.ts";

export const languages: readonly Language[] = [javascript, typescript, python, lua, java, c, cpp, rust, wasm];

export function languageOf(id: LanguageId): Language {
  const language = languages.find((candidate) => candidate.id === id);
  if (!language) throw new SandboxError(`This server can't run ${id}.`);
  return language;
}
