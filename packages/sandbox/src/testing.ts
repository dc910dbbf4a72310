// Helpers for tests that run real sandboxes.
import { execFileSync } from "node:child_process";
import { build } from "./build.ts";
import type { BuildResult, Program } from "./types.ts";

const NO_KIT = new URL("no-kit/", import.meta.url);

/** The text of `bot.js`, or several files, of which the first is the entry. */
export type Files = string | Record<string, string>;

export function buildFiles(upload: Files, kit = NO_KIT): Promise<BuildResult> {
  const texts = Object.entries(typeof upload === "string" ? { "bot.js": upload } : upload);
  const entry = texts[0]?.[0] ?? "";
  const files = new Map(texts.map(([path, text]) => [path, Buffer.from(text)]));
  return build({ language: entry.endsWith(".ts") ? "typescript" : "javascript", entry, files }, kit);
}

export async function programOf(upload: Files, kit = NO_KIT): Promise<Program> {
  const result = await buildFiles(upload, kit);
  if ("problem" in result) throw new Error(result.problem.message);
  return result.program;
}

export interface ProcessRow {
  pid: number;
  parent: number;
  state: string;
  command: string;
}

export function liveProcesses(): ProcessRow[] {
  const table = execFileSync("ps", ["-A", "-ww", "-o", "pid=,ppid=,state=,args="], { encoding: "utf8" });
  return [...table.matchAll(/^ *(\d+) +(\d+) +([^Z\s]\S*) +(.*)$/gm)].map(
    ([, pid, parent, state = "", command = ""]) => ({
      pid: Number(pid),
      parent: Number(parent),
      state,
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
