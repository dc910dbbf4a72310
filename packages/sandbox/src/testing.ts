// Helpers for tests that run real sandboxes.
import { execFileSync } from "node:child_process";
import { build, missing } from "./build.ts";
import type { Language } from "./languages/language.ts";
import { keyOf, languageOfPath, variants } from "./languages/registry.ts";
import type { BuildResult, Program, Source } from "./types.ts";

/** Whether a language's tests must be skipped, with a word on why. Under `TEST_NO_SKIPS=1` that is an error. */
export async function lacks(id: string): Promise<boolean> {
  const hint = await missing(variants.find((variant) => keyOf(variant) === id) as Language);
  if (hint === null) return false;
  if (process.env.TEST_NO_SKIPS) throw new Error(`${id} is not available. ${hint}`);
  console.warn(`Skipping the tests of ${id}. ${hint}`);
  return true;
}

/** Kotlin and Scala are slow to compile, so a test that asks this covers them only in `npm run test:languages`. */
export const isLeftOut = (id: string): boolean =>
  !process.env.TEST_ALL_LANGUAGES && ["kotlin", "scala"].includes(id);

const NO_KIT = new URL("no-kit/", import.meta.url);

/** The text of `bot.js`, or several files, of which the first is the entry. */
export type Files = string | Record<string, string>;

export function buildFiles(upload: Files, kit = NO_KIT, changes: Partial<Source> = {}): Promise<BuildResult> {
  const texts = Object.entries(typeof upload === "string" ? { "bot.js": upload } : upload);
  const entry = texts[0]?.[0] ?? "";
  const files = new Map(texts.map(([path, text]) => [path, Buffer.from(text)]));
  return build({ language: languageOfPath(entry)?.id ?? "", entry, files, ...changes }, kit);
}

export async function programOf(
  upload: Files,
  kit = NO_KIT,
  changes: Partial<Source> = {},
): Promise<Program> {
  const result = await buildFiles(upload, kit, changes);
  if ("problem" in result) throw new Error(result.problem.message);
  return result.program;
}

export interface ProcessRow {
  pid: number;
  parent: number;
  state: string;
  rssMb: number;
  command: string;
}

export function liveProcesses(): ProcessRow[] {
  const table = execFileSync("ps", ["-A", "-ww", "-o", "pid=,ppid=,state=,rss=,args="], { encoding: "utf8" });
  return [...table.matchAll(/^ *(\d+) +(\d+) +([^Z\s]\S*) +(\d+) +(.*)$/gm)].map(
    ([, pid, parent, state = "", rssKb, command = ""]) => ({
      pid: Number(pid),
      parent: Number(parent),
      state,
      rssMb: Number(rssKb) / 1024,
      command,
    }),
  );
}

export function descendantsOf(pid: number, rows = liveProcesses()): ProcessRow[] {
  return rows.filter(({ parent }) => parent === pid).flatMap((row) => [row, ...descendantsOf(row.pid, rows)]);
}

export function runnersOf(pid: number): ProcessRow[] {
  return descendantsOf(pid).filter(({ command }) =>
    command.startsWith(`${process.execPath} --no-node-snapshot`),
  );
}
