import { isolateRuntime, missingForIsolate } from "../isolate.ts";
import type { Language } from "../language.ts";
import { build } from "./build.ts";

const RUNNER = new URL("child/runner.ts", import.meta.url);
const GUESTS = ["guest/function.ts", "guest/program.ts"].map((path) => new URL(path, import.meta.url));

export const javascript: Language = {
  id: "javascript",
  missing: missingForIsolate,
  build,
  runtime: (memoryMb) => isolateRuntime(RUNNER, GUESTS, memoryMb),
};

export const typescript: Language = { ...javascript, id: "typescript" };
