import { bundleFile } from "../bundle.ts";
import { SandboxError } from "../errors.ts";
import { askOnce } from "../jail/ask.ts";
import { describeExit } from "../jail/child.ts";
import type { Command } from "../jail/command.ts";
import { jailStatus } from "../jail/jail.ts";
import {
  BUILD_MEMORY_MB,
  BUILD_PRODUCT_BYTES,
  BUILD_SCRATCH_BYTES,
  COMPILER_CPU_SECONDS,
} from "../limits.ts";
import type { BuildProblem } from "../types.ts";
import type { Job, Report } from "./job.ts";

const BUILDER = new URL("builder.ts", import.meta.url);
const OUT_OF_MEMORY =
  /out of memory|OutOfMemoryError|memory allocation of|bad_alloc|cannot allocate memory|allocation failed/i;
const OUT_OF_TIME = /CPU time limit exceeded|SIGXCPU/;

export interface Compilation extends Omit<Job, "files" | "productBytes"> {
  /** Set where the product is no bot. */
  productBytes?: number;
  files: ReadonlyMap<string, Uint8Array>;
  /** What the jail must show, besides the steps' own executables. */
  jail: Pick<Command, "binaries" | "files" | "env" | "selfPath" | "hasProc" | "scratchBytes">;
  /** Finds the first error in the compiler's output. */
  explain(output: string): Omit<BuildProblem, "output">;
}

/** Why no compiler may run here, or null if they may. */
export async function missingJail(): Promise<string | null> {
  const { hint } = await jailStatus();
  return hint && `This language runs only in the jail. ${hint}`;
}

/** Runs a compiler in the jail. A product that is one file comes back under the path "". */
export async function compile(
  compilation: Compilation,
): Promise<{ files: Map<string, Buffer> } | { problem: BuildProblem }> {
  const report = await runBuilder(compilation);
  if (report.type === "built") {
    return { files: new Map(report.files.map(([path, base64]) => [path, Buffer.from(base64, "base64")])) };
  }
  if (report.type === "too-large") {
    return { problem: { message: `The built bot is larger than ${BUILD_PRODUCT_BYTES / 2 ** 20} MB.` } };
  }
  const { output, signal } = report;
  if (signal === "SIGXCPU" || OUT_OF_TIME.test(output)) {
    return { problem: { message: `The build took more than ${COMPILER_CPU_SECONDS} s of CPU time.` } };
  }
  if (signal === "SIGKILL") throw new SandboxError("Something killed the compiler.");
  const problem = compilation.explain(output);
  if (problem.line === undefined && OUT_OF_MEMORY.test(output)) {
    return { problem: { message: `The build needs more than ${BUILD_MEMORY_MB} MB of memory.`, output } };
  }
  return { problem: { ...problem, output } };
}

async function runBuilder({
  files,
  steps,
  product,
  jail,
  productBytes = BUILD_PRODUCT_BYTES,
}: Compilation): Promise<Report> {
  const script = await bundleFile(BUILDER);
  const command: Command = {
    ...jail,
    argv: [process.execPath, script],
    binaries: [...steps.map(([command]) => command), ...(jail.binaries ?? [])],
    files: [script, ...(jail.files ?? [])],
    needsJail: true,
    filter: "compiler",
    dataMb: BUILD_MEMORY_MB,
    cpuSeconds: COMPILER_CPU_SECONDS,
    scratchBytes: jail.scratchBytes ?? BUILD_SCRATCH_BYTES,
  };
  const job: Job = {
    steps,
    product,
    productBytes,
    files: [...files].map(([path, bytes]) => [path, Buffer.from(bytes).toString("base64")]),
  };
  const { answer, exit } = await askOnce<Report>(command, job, 2 * productBytes);
  if (!answer) throw new SandboxError(`The builder died (${describeExit(exit)}).`);
  return answer;
}
