import { execFile } from "node:child_process";
import { existsSync, lstatSync, readlinkSync } from "node:fs";
import { delimiter, dirname, isAbsolute, join, normalize, resolve } from "node:path";
import { promisify } from "node:util";
import pMemoize from "p-memoize";

/** Every program of this name on the path. The first may be a build that lacks our target. */
export function findAll(name: string): string[] {
  const folders = [...(process.env.PATH ?? "").split(delimiter).filter(isAbsolute), "/usr/bin", "/bin"];
  return [...new Set(folders)].map((folder) => join(folder, name)).filter(existsSync);
}

export function findProgram(name: string): string {
  const [path] = findAll(name);
  if (!path) throw new Error(`${name} is not installed`);
  return path;
}

/** What a trusted tool prints about itself, or "" if it fails. */
export function askTool(tool: string, ...args: string[]): Promise<string> {
  const asked = promisify(execFile)(tool, args, { cwd: "/" });
  asked.child.stdin?.end();
  return asked.then(
    ({ stdout }) => stdout.trim(),
    () => "",
  );
}

/** The shared libraries that a trusted binary loads. */
export const librariesOf = pMemoize(async (binary: string): Promise<string[]> => {
  const { stdout } = await promisify(execFile)(findProgram("ldd"), [binary], { env: {} }).catch(
    (error: { code?: unknown; stdout: string }) => {
      // ldd exits with an error for a static binary, and for an addon with unresolved symbols.
      if (typeof error.code === "number") return error;
      throw error;
    },
  );
  return [...stdout.matchAll(/(?:^\s*|=> )(\/.*) \(0x/gm)].map(([, path = ""]) => normalize(path));
});

/** Each path that a link leads through, up to the file itself. It is empty for what is not a link. */
export function linkTargets(path: string): string[] {
  if (!lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return [];
  const target = resolve(dirname(path), readlinkSync(path));
  return [target, ...linkTargets(target)];
}
