import { existsSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import pMemoize from "p-memoize";
import { askTool, findAll } from "../../jail/binaries.ts";

export const TARGET = "--target=wasm32-wasi";
export const LIBRARIES = "/usr/lib/wasm32-wasi";
export const HEADERS = "/usr/include/wasm32-wasi";

export interface Clang {
  clang: string;
  linker: string;
  /** What the jail must show. */
  folders: string[];
}

/** A clang that can build for WASI, in the layout of Debian's and Ubuntu's packages. */
export const findClang = pMemoize(async (library: string): Promise<Clang | undefined> => {
  if (!existsSync(join(LIBRARIES, library))) return undefined;
  for (const clang of findAll("clang").map((path) => realpathSync(path))) {
    const builtIns = await askTool(clang, TARGET, "-print-libgcc-file-name");
    const resources = await askTool(clang, "-print-resource-dir");
    const linker = join(dirname(clang), "wasm-ld");
    if (![builtIns, resources, linker].every(existsSync)) continue;
    // These folders are full of links into the toolchain's own.
    const root = dirname(dirname(clang));
    const own = root === "/usr" ? [resources] : [join(root, "lib"), join(root, "include")];
    return { clang, linker, folders: [LIBRARIES, HEADERS, ...own].filter(existsSync) };
  }
  return undefined;
});
