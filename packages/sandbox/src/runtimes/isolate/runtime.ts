import { createRequire } from "node:module";
import { dirname } from "node:path";
import { bundleFile } from "../../bundle.ts";
import { STACK_KB } from "../../limits.ts";
import type { Runtime } from "../runtime.ts";

const NODE_FLAGS = [
  "--no-node-snapshot",
  // A bot pays for collecting its own garbage, and no collector runs on the opponent's turn.
  "--single-threaded-gc",
  "--v8-pool-size=1",
  // isolated-vm finds the stack's size through /proc. The jail has none, and must allow the same depth.
  `--stack-size=${STACK_KB - 256}`,
];

/** What Node and V8 reserve without using it. */
const RESERVED_MB = 2048;

/** A Node process that runs bots in isolated-vm. `runner` gets the addon's path, then those of `guests`. */
export async function isolateRuntime(runner: URL, guests: URL[], memoryMb: number): Promise<Runtime> {
  const addon = findAddon();
  const script = await bundleFile(runner);
  const guestScripts = await Promise.all(guests.map(bundleFile));
  return {
    command: {
      argv: [process.execPath, ...NODE_FLAGS, script, addon, ...guestScripts],
      binaries: [addon],
      files: [script, ...guestScripts],
      dataMb: 2 * memoryMb + RESERVED_MB,
    },
    chargedThreads: "main",
    waitsBetweenTurns: true,
    outOfMemory:
      /out of memory|is_heap_oom|Fatal JavaScript invalid|invalid (array length|table size)|bad_alloc/i,
  };
}

export async function missingForIsolate(): Promise<string | null> {
  if (process.platform === "win32") return "Bots run on Linux and macOS. On Windows, use WSL.";
  try {
    findAddon();
    return null;
  } catch {
    return "isolated-vm is not built for this Node. Run: npm rebuild isolated-vm";
  }
}

/** Only runners load the addon, so we ask for its path alone. */
function findAddon(): string {
  const main = createRequire(import.meta.url).resolve("isolated-vm");
  const finder: { path(folder: string): string } = createRequire(main)("node-gyp-build");
  return finder.path(dirname(main));
}
