import { build } from "./build.ts";
import type { Language } from "./languages/language.ts";
import { keyOf, runtimeOf, variants } from "./languages/registry.ts";
import { runOnce } from "./launch.ts";

const NO_KIT = new URL("no-kit/", import.meta.url);
const MEMORY_MB = 128;

/** Builds and plays the sample bot of the variant with this key. Returns why that failed, or null if the language works here and now. */
export async function prove(key: string): Promise<string | null> {
  const variant = variants.find((each) => keyOf(each) === key) as Language;
  const { id, sample, extensions, runtime } = variant;
  const entry = `Sample${extensions[0] ?? ""}`;
  try {
    const built = await build(
      { language: id, runtime: runtimeOf(variant), entry, files: new Map([[entry, Buffer.from(sample)]]) },
      NO_KIT,
    );
    if ("problem" in built) return built.problem.output ?? built.problem.message;
    const result = await runOnce(runtime, MEMORY_MB, built.program.artefact, { input: "0\n", cpuMs: 10_000 });
    if ("fault" in result) return result.fault.message;
    return result.answer === "1" ? null : `Its sample answered ${result.answer}.`;
  } catch (error) {
    return (error as Error).message;
  }
}
