import { createRequire } from "node:module";
import type { Parts } from "../interpreter/runtime.ts";

export function pyodideParts(moreAssets: string[]): Parts {
  const { resolve } = createRequire(import.meta.url);
  return {
    guest: new URL("guest/main.ts", import.meta.url),
    assets: [resolve("pyodide/pyodide.asm.wasm"), resolve("pyodide/python_stdlib.zip"), ...moreAssets],
    v8Flags: [],
  };
}
