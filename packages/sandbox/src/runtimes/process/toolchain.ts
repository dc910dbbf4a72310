// Finds a native language's programs, and decides what of this machine its jail shows.
import { existsSync, globSync, readFileSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { CONDA_ROOT } from "../../install.ts";
import { askTool, findAll } from "../../jail/binaries.ts";

export interface Toolchain<Name extends string = string> {
  paths: Record<Name, string>;
  version: string | null;
  /** The host's libraries that bots may use. */
  packages?: string[];
  /** What the jail must show, besides the system's programs and libraries. */
  folders: string[];
  /** Executables whose libraries the loader could not find by itself in the jail. */
  binaries?: string[];
  env?: Record<string, string>;
}

const PARTS = ["bin", "lib", "lib64", "libexec", "share", "include"];

/** Programs and libraries, and none of the places where a host keeps data or secrets. */
export const SYSTEM_FOLDERS = [
  ...["/bin", "/lib", "/lib64", "/etc/alternatives", "/etc/ld.so.cache"],
  ...PARTS.map((part) => `/usr/${part}`),
].filter(existsSync);

/** Every program with one of these names: on the path, and then where `hilltop doctor` says to install them. */
export function programsNamed(...names: string[]): string[] {
  return names.flatMap((name) =>
    name.includes("/")
      ? [name].filter(existsSync)
      : [...findAll(name), ...globSync(`${CONDA_ROOT}/*/bin/${name}`)],
  );
}

/** The folders that a program in `PREFIX/bin` needs. A prefix that holds more than a toolchain is never shown whole. */
export function foldersOf(program: string): string[] {
  const prefix = dirname(dirname(program));
  if (prefix === "/usr/local") return PARTS.map((part) => join(prefix, part)).filter(existsSync);
  const isShared =
    prefix.split("/").length < 3 ||
    [join(homedir(), ".local"), process.cwd()].some((folder) => `${folder}/`.startsWith(`${prefix}/`));
  return [isShared ? program : prefix];
}

export const versionIn = (text: string): string | null => /\d+(\.\d+)+/.exec(text)?.[0] ?? null;

/**
 * Finds these programs, or gives null if one is missing. `versionArguments` make the first print its version.
 * `extraFolders` are shown too, where they exist.
 */
export async function findPrograms<Name extends string>(
  names: readonly [Name, ...Name[]],
  versionArguments: readonly string[] | undefined,
  extraFolders: readonly string[] = [],
): Promise<Toolchain<Name> | null> {
  const found = names.map((name) => programsNamed(name)[0]).filter((path) => path !== undefined);
  if (found.length < names.length) return null;
  const real = found.map((path) => realpathSync(path));
  return {
    paths: Object.fromEntries(names.map((name, index) => [name, real[index]])) as Record<Name, string>,
    version: versionArguments ? versionIn(await askTool(real[0] as string, ...versionArguments)) : null,
    folders: [...real.flatMap(foldersOf), ...extraFolders.filter(existsSync)],
  };
}

/** What compiled code may count on here, from the least to the most. */
export function processorFeatures(): string[] {
  const flags = process.platform === "linux" ? readFileSync("/proc/cpuinfo", "latin1") : "";
  const hasLevel3 = ["avx2", "bmi2", "fma"].every((flag) => flags.includes(` ${flag} `));
  return hasLevel3 ? [process.arch, "x86-64-v3"] : [process.arch];
}
