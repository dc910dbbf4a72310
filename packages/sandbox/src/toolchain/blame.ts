import { SandboxError } from "../errors.ts";
import type { BuildResult, Source } from "../types.ts";

type Build = (source: Source) => Promise<BuildResult>;

/** An error without a line may be the toolchain's own. It is, if an empty program doesn't build either. */
export function blamingFairly(build: Build, entry: string, emptyProgram: string): Build {
  return async (source) => {
    const result = await build(source);
    if ("program" in result || result.problem.line !== undefined) return result;
    const check = await build({ ...source, entry, files: new Map([[entry, Buffer.from(emptyProgram)]]) });
    if ("problem" in check) {
      const { output, message } = check.problem;
      throw new SandboxError(`The ${source.language} toolchain is broken: ${output?.trim() || message}`);
    }
    return result;
  };
}
