import { isolateRuntime, missingForIsolate } from "../isolate.ts";
import type { Language } from "../language.ts";
import { build } from "./build.ts";

const RUNNER = new URL("child/runner.ts", import.meta.url);
const GUESTS = ["function", "program", "calls"].map((style) => new URL(`guest/${style}.ts`, import.meta.url));

export const javascript: Language = {
  id: "javascript",
  missing: missingForIsolate,
  build,
  runtime: (memoryMb) => isolateRuntime(RUNNER, GUESTS, memoryMb),
};

export const typescript: Language = { ...javascript, id: "typescript" };
