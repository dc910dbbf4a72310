import { asSandboxError } from "./errors.ts";
import { jailRefusal } from "./jail/jail.ts";
import { languageOf, languages } from "./languages/registry.ts";
import { BUILD_OUTPUT_CHARS, MESSAGE_CHARS } from "./limits.ts";
import { safeLine, safeText } from "./text.ts";
import type { Availability, BuildResult, LanguageId, Source } from "./types.ts";

/** `kit` is the game's kit folder, which need not exist. */
export async function build(source: Source, kit: URL): Promise<BuildResult> {
  const folder = kit.href.endsWith("/") ? kit : new URL(`${kit.href}/`);
  const result: BuildResult = source.files.has(source.entry)
    ? await languageOf(source.language).build(source, folder).catch(asSandboxError)
    : { problem: { message: `The entry file ${source.entry} is not in the upload.` } };
  if ("program" in result) return result;

  const problem = { ...result.problem, message: safeLine(result.problem.message, MESSAGE_CHARS) };
  if (problem.file) problem.file = safeLine(problem.file, MESSAGE_CHARS);
  if (problem.output) problem.output = safeText(problem.output, BUILD_OUTPUT_CHARS);
  return { problem };
}

export type LanguageReport = { id: LanguageId; title: string } & Availability;

/** Which languages are installed. It is quick, and builds nothing. */
export async function checkLanguages(): Promise<LanguageReport[]> {
  const refusal = await jailRefusal();
  return Promise.all(
    languages.map(async (language) => {
      const hint = refusal ?? (await language.missing());
      return { id: language.id, title: language.title, available: hint === null, hint };
    }),
  );
}
