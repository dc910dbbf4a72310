import { createRequire } from "node:module";
import type { Parts } from "../../runtimes/interpreter/runtime.ts";

export function pyodideParts(moreAssets: string[]): Parts {
  const { resolve } = createRequire(import.meta.url);
  return {
    guest: new URL("guest/main.ts", import.meta.url),
    assets: [resolve("pyodide/pyodide.asm.wasm"), resolve("pyodide/python_stdlib.zip"), ...moreAssets],
    // These add to the time and memory that optimising the interpreter's huge loop takes.
    v8Flags: ["--no-wasm-inlining", "--no-wasm-loop-unrolling", "--no-wasm-loop-peeling"],
  };
}
