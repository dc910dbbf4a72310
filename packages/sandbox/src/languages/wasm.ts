import { missingForIsolate } from "../runtimes/isolate/runtime.ts";
import { programOf, wasiRuntime } from "../runtimes/wasi/runtime.ts";
import type { Language } from "./language.ts";

export const wasm: Language = {
  id: "wasm",
  title: "WebAssembly",
  aliases: ["webassembly", "wasi"],
  extensions: [".wasm"],
  entryPattern: /^/,
  magic: "0061736d",
  missing: missingForIsolate,
  build: ({ files, entry }) => programOf("wasm", files.get(entry) as Uint8Array),
  runtime: wasiRuntime,
};
