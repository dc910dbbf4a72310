// The languages that a host describes in HILLTOP_LANGUAGES_DIR, a JSON file each. docs/languages/own.md has the format.
import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { z } from "zod";
import { BUILT, type Step } from "../runtimes/process/recipe.ts";
import { findPrograms } from "../runtimes/process/toolchain.ts";
import type { Language } from "./language.ts";
import { nativeLanguage } from "./native.ts";

const Words = z.tuple([z.string().min(1)], z.string());
const Pattern = z.string().transform((text, context) => {
  try {
    return new RegExp(text, "m");
  } catch (error) {
    context.addIssue((error as Error).message);
    return z.NEVER;
  }
});

const Descriptor = z.strictObject({
  id: z.string().regex(/^[a-z][a-z0-9-]{0,31}$/, "must be lower-case letters, digits and hyphens"),
  title: z.string().min(1),
  aliases: z.array(z.string().toLowerCase()).default([]),
  extensions: z.array(z.string().regex(/^\.[a-z0-9+]+$/, 'must look like ".tcl"')).min(1),
  entryPattern: Pattern.optional(),
  programs: Words,
  versionArguments: z.array(z.string()).optional(),
  apt: z.array(z.string()).default([]),
  folders: z.array(z.string().startsWith("/")).default([]),
  needsProc: z.enum(["to build", "always"]).optional(),
  headroomMb: z.int().min(0).optional(),
  env: z.record(z.string(), z.string()).default({}),
  build: z.array(Words).default([]),
  run: Words,
  sample: z.string(),
});

function languageFrom({
  programs,
  versionArguments,
  folders,
  apt,
  env,
  build,
  run,
  ...rest
}: z.infer<typeof Descriptor>) {
  const fill = (
    [program, ...words]: Step,
    tools: Record<string, string>,
    entry: string,
    sources: string[] = [],
  ): Step => {
    const fillWord = (word: string) =>
      word.replaceAll("{built}", BUILT).replaceAll("{entry}", () => `./${entry}`);
    return [
      tools[program] ?? fillWord(program),
      ...words.flatMap((word) => (word === "{sources}" ? sources : fillWord(word))),
    ];
  };
  return nativeLanguage<string>({
    ...rest,
    install: { apt },
    findToolchain: async () => {
      const toolchain = await findPrograms(programs, versionArguments, folders);
      return toolchain && { ...toolchain, env };
    },
    build({ entry, paths, tools }) {
      const sources = paths
        .filter((path) => rest.extensions.some((each) => path.endsWith(each)))
        .map((path) => `./${path}`);
      return build.length > 0 ? [{ steps: build.map((step) => fill(step, tools, entry, sources)) }] : [];
    },
    run: ({ entry, tools }) => fill(run, tools, entry),
  });
}

/** A file with a mistake is left out and named in `problems`, so that it takes no other language along. */
export function loadOwnLanguages(builtIn: readonly Language[]): {
  languages: Language[];
  problems: string[];
} {
  const given = process.env.HILLTOP_LANGUAGES_DIR?.trim();
  const [languages, problems]: [Language[], string[]] = [[], []];
  const attempt = (path: string, step: () => void): void => {
    try {
      step();
    } catch (error) {
      const cause =
        error instanceof z.ZodError ? z.prettifyError(error).replace(/\s+/g, " ") : (error as Error).message;
      problems.push(`${path} is left out: ${cause}`);
    }
  };
  const load = (path: string): void => {
    const descriptor = Descriptor.parse(JSON.parse(new TextDecoder().decode(readFileSync(path))));
    if ([...builtIn, ...languages].some(({ id }) => id === descriptor.id))
      throw new Error(`The id ${descriptor.id} is taken.`);
    languages.push(languageFrom(descriptor));
  };
  if (!given) return { languages, problems };
  // `npm run hilltop` starts in the checkout, wherever it was typed.
  const folder = resolve(
    (process.env.npm_lifecycle_event === "hilltop" && process.env.INIT_CWD) || "",
    given,
  );
  attempt(folder, () => {
    const paths = readdirSync(folder)
      .filter((name) => /^[^.].*\.json$/i.test(name))
      .sort()
      .map((name) => join(folder, name));
    for (const path of paths) attempt(path, () => load(path));
  });
  return { languages, problems };
}
