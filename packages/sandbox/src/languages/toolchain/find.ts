import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";
import { promisify } from "node:util";

/** Every program of this name on the path. The first may be a build that lacks our target. */
export function findAll(name: string): string[] {
  const folders = [...(process.env.PATH ?? "").split(delimiter).filter(isAbsolute), "/usr/bin"];
  return [...new Set(folders)].map((folder) => join(folder, name)).filter(existsSync);
}

/** What a trusted tool prints about itself, or "" if it fails. */
export function askTool(tool: string, ...args: string[]): Promise<string> {
  return promisify(execFile)(tool, args, { cwd: "/" }).then(
    ({ stdout }) => stdout.trim(),
    () => "",
  );
}
