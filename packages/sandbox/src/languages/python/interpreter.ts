// Finds a CPython on this machine, with the packages that are installed for it.
import { realpathSync } from "node:fs";
import { askTool } from "../../jail/binaries.ts";
import { foldersOf, programsNamed, type Toolchain } from "../../runtimes/process/toolchain.ts";

/** For Python 2 and 3 alike. A wrapper such as pyenv's is seen through, as the interpreter names itself. */
const PROBE = `
import json, os, pkgutil, sys
sites = [path for path in sys.path if path.endswith("-packages") and os.path.isdir(path)]
names = sorted(set(name for _, name, _ in pkgutil.iter_modules(sites) if name[0] != "_" and "-" not in name))
print(json.dumps([sys.executable, list(sys.version_info[:3]), sites, names]))`;

/** Packages that are there only to install others. */
const TOOLING = /^(pip|setuptools|wheel|pkg_resources|easy_install|distutils|sitecustomize)$/;

export async function findPython(
  names: readonly string[],
  isUsable: (major: number, minor: number) => boolean,
): Promise<Toolchain<"python"> | null> {
  for (const candidate of programsNamed(...names)) {
    const answer = await askTool(candidate, "-E", "-c", PROBE);
    if (!answer.startsWith("[")) continue;
    const [python, version, sites, packages]: [string, [number, number], string[], string[]] =
      JSON.parse(answer);
    if (!isUsable(...version)) continue;
    // In a virtual environment the program is a link, and both ends are needed.
    const real = realpathSync(python);
    return {
      paths: { python },
      version: version.join("."),
      packages: packages.filter((name) => !TOOLING.test(name)),
      folders: [...foldersOf(python), ...foldersOf(real), ...sites],
      binaries: [real],
      // The jail has no home, where Python would look for a user's own packages.
      env: { PYTHONPATH: sites.filter((path) => path.includes("/.local/")).join(":") },
    };
  }
  return null;
}

/** Strings hash alike in every game, and numerical libraries start no threads, which would only spend the bot's time. */
export const PYTHON_VARIABLES = {
  PYTHONHASHSEED: "0",
  PYTHONDONTWRITEBYTECODE: "1",
  OMP_NUM_THREADS: "1",
  OPENBLAS_NUM_THREADS: "1",
  MKL_NUM_THREADS: "1",
};
