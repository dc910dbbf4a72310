import { missingForIsolate } from "../runtimes/isolate/runtime.ts";
import { programOf, wasiRuntime } from "../runtimes/wasi/runtime.ts";
import type { Language } from "./language.ts";

/** The sections of a module whose `_start` writes "1\n" to standard output. */
const PRINT_ONE = [
  "\0asm\x01\0\0\0",
  "\x01\x0c\x02\x60\x04\x7f\x7f\x7f\x7f\x01\x7f\x60\0\0",
  "\x02\x23\x01\x16wasi_snapshot_preview1\x08fd_write\0\0",
  "\x03\x02\x01\x01",
  "\x05\x03\x01\0\x01",
  "\x07\x13\x02\x06memory\x02\0\x06_start\0\x01",
  "\x0a\x0f\x01\x0d\0\x41\x01\x41\0\x41\x01\x41\x0c\x10\0\x1a\x0b",
  "\x0b\x10\x01\0\x41\0\x0b\x0a\x08\0\0\0\x02\0\0\0\x31\n",
];

export const wasm: Language = {
  id: "wasm",
  title: "WebAssembly",
  aliases: ["webassembly", "wasi"],
  extensions: [".wasm"],
  entryPattern: /^/,
  magic: "0061736d",
  sample: Buffer.from(PRINT_ONE.join(""), "latin1"),
  missing: missingForIsolate,
  describe: async () => ({ version: "WASI preview 1" }),
  build: ({ files, entry }) => programOf("wasm", files.get(entry) as Uint8Array),
  runtime: wasiRuntime,
};
