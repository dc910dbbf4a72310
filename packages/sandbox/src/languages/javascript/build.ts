import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { bundle, bundleFile } from "../../bundle.ts";
import { SandboxError } from "../../errors.ts";
import { BUILD_CPU_SECONDS, BUILD_MEMORY_MB, BUILD_RESULT_CHARS, STALL_MS } from "../../limits.ts";
import { describeExit } from "../../process/child.ts";
import type { Command } from "../../process/command.ts";
import { start } from "../../process/jail.ts";
import type { BuildResult, Source } from "../../types.ts";
import { makeArtefact } from "./artefact.ts";
import type { Compiled, Upload } from "./child/compile.ts";

const BUILDER = new URL("child/builder.ts", import.meta.url);

export async function build({ language, entry, files }: Source, kitFolder: URL): Promise<BuildResult> {
  const texts = [...files].map(([path, bytes]): [string, string] => [path, new TextDecoder().decode(bytes)]);
  const compiled = await compileInChild({ entry, files: texts, isTypeScript: language === "typescript" });
  if ("problem" in compiled) return compiled;

  const kitModule = new URL("kit.ts", kitFolder);
  const kit = existsSync(kitModule) ? await bundle(kitModule) : null;
  const data = Object.fromEntries(
    texts.filter(([path]) => compiled.style === "program" && !/\.[cm]?[jt]s$/.test(path)),
  );
  return {
    program: { language, style: compiled.style, artefact: makeArtefact({ ...compiled, kit, files: data }) },
  };
}

async function compileInChild(upload: Upload): Promise<Compiled> {
  const child = await start(await builderCommand());
  const startedAt = performance.now();
  let result: Compiled | undefined;
  let hasStalled = false;
  const finish = (compiled: Compiled): void => {
    result ??= compiled;
    child.kill();
  };
  child.listen(
    BUILD_RESULT_CHARS,
    (line) => finish(JSON.parse(line)),
    () => finish({ problem: { message: "The built bot is too large." } }),
  );
  child.send(upload);
  const timer = setTimeout(() => {
    hasStalled = true;
    child.kill();
  }, STALL_MS);
  const exit = await child.exited;
  clearTimeout(timer);

  if (result) return result;
  if (/out of memory|cannot allocate memory|stack overflow/i.test(exit.stderr)) {
    return { problem: { message: `The build needs more than ${BUILD_MEMORY_MB} MB of memory.` } };
  }
  // The kernel ends a compiler at its CPU cap without a word, and that takes at least as long by the clock.
  const mayHaveHitCap = performance.now() - startedAt > 900 * BUILD_CPU_SECONDS;
  if (mayHaveHitCap && !hasStalled && exit.stderr.includes("The service")) {
    return { problem: { message: `The build took more than ${BUILD_CPU_SECONDS} s of CPU time.` } };
  }
  throw new SandboxError(`The builder died (${describeExit(exit)}).`);
}

async function builderCommand(): Promise<Command> {
  const script = await bundleFile(BUILDER);
  const fromEsbuild = createRequire(createRequire(import.meta.url).resolve("esbuild"));
  const esbuild = fromEsbuild.resolve(`@esbuild/${process.platform}-${process.arch}/bin/esbuild`);
  return {
    argv: [process.execPath, script],
    env: { ESBUILD_BINARY_PATH: esbuild, GOMAXPROCS: "1" },
    files: [script, esbuild],
    mayFork: true,
    dataMb: BUILD_MEMORY_MB,
    cpuSeconds: BUILD_CPU_SECONDS,
  };
}
