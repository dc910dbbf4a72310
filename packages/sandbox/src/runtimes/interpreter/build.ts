import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { runOnce } from "../../launch.ts";
import { BUILD_CPU_SECONDS } from "../../limits.ts";
import type { BuildProblem, Program, Source } from "../../types.ts";
import { bundleCallKit } from "../isolate/calls/bundle.ts";
import type { MakeRuntime } from "../runtime.ts";
import { type Artefact, makeArtefact } from "./artefact.ts";

const CHECK_MEMORY_MB = 512;

/** What a driver answers in the mode `check`. It runs none of the bot's code for that. */
type Verdict<Findings> = ({ style: Program["style"] } & Findings) | { problem: BuildProblem };

/** The interpreter itself checks the syntax and finds the style, in a runner like any other. */
export async function buildScript<Findings>(
  { language, entry, files }: Source,
  kitFile: URL,
  runtime: MakeRuntime,
): Promise<{ program: Program; findings: Findings } | { problem: BuildProblem }> {
  const encoded: Artefact["files"] = [...files].map(([path, bytes]) => [
    path,
    Buffer.from(bytes).toString("base64"),
  ]);
  const check = makeArtefact({ mode: "check", entry, files: encoded, kit: null });
  const result = await runOnce(runtime, CHECK_MEMORY_MB, check, {
    input: "",
    cpuMs: 1000 * BUILD_CPU_SECONDS,
  });
  if ("fault" in result) {
    const messages = {
      timeout: `The build took more than ${BUILD_CPU_SECONDS} s of CPU time.`,
      memory: `The build needs more than ${CHECK_MEMORY_MB} MB of memory.`,
      error: `The source can't be compiled. ${result.fault.message}`,
    };
    return { problem: { message: messages[result.fault.kind] } };
  }
  const verdict: Verdict<Findings> = JSON.parse(result.answer);
  if (!("style" in verdict)) return verdict;

  const callKit = await bundleCallKit(new URL("./", kitFile));
  const style = callKit === null ? verdict.style : "calls";
  const kit = style === "function" && existsSync(kitFile) ? await readFile(kitFile, "utf8") : callKit;
  return {
    findings: verdict,
    program: { language, style, artefact: makeArtefact({ mode: style, entry, files: encoded, kit }) },
  };
}
