// Python and Lua are C interpreters that Emscripten has compiled to WebAssembly. A runner starts one in an
// isolate, with a driver written in the language itself, and keeps an image of its memory. Each game gets
// that image and new files, and is one call of the driver, which blocks on devices (`guest/devices.ts`)
// between turns. The game's end throws through the interpreter, where no bot can catch it. Each copy of a
// function bot is another instance of the interpreter in that isolate, whose driver returns after every turn.
import { isolateRuntime } from "../isolate/runtime.ts";
import type { Runtime } from "../runtime.ts";

const RUNNER = new URL("child/runner.ts", import.meta.url);
/** Later games reuse the heap, and V8 needs tens of megabytes for a moment to optimise an interpreter. */
const LEFTOVER_MB = 48;

export interface Parts {
  /** A module that exports `boot`. */
  guest: URL;
  /** Paths of the files that it gets, by their last segment. */
  assets: string[];
  v8Flags: string[];
}

export async function interpreterRuntime(parts: Parts, memoryMb: number, script = RUNNER): Promise<Runtime> {
  const { command, ...runtime } = await isolateRuntime(script, [parts.guest], memoryMb);
  const [node, ...args] = command.argv;
  return {
    ...runtime,
    leftoverMb: LEFTOVER_MB,
    command: {
      ...command,
      argv: [node, ...args.slice(0, 1), ...parts.v8Flags, ...args.slice(1), ...parts.assets],
      // glibc would keep what V8's compiler has freed, and the process would look spent.
      env: { ...command.env, MALLOC_MMAP_THRESHOLD_: "131072", MALLOC_TRIM_THRESHOLD_: "131072" },
      files: [...(command.files ?? []), ...parts.assets],
    },
  };
}
