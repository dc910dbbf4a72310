import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { bundle, bundleFile } from "../../bundle.ts";
import { SandboxError } from "../../errors.ts";
import { askOnce } from "../../jail/ask.ts";
import { describeExit } from "../../jail/child.ts";
import type { Command } from "../../jail/command.ts";
import { BUILD_CPU_SECONDS, BUILD_MEMORY_MB, BUILD_RESULT_CHARS } from "../../limits.ts";
import { bundleCallKit } from "../../runtimes/isolate/calls/bundle.ts";
import { makeArtefact } from "../../runtimes/json-artefact.ts";
import type { BuildResult, Source } from "../../types.ts";
import type { Artefact } from "./artefact.ts";
import type { Compiled, Upload } from "./child/compile.ts";

const BUILDER = new URL("child/builder.ts", import.meta.url);
const MAY_CATCH = /\b(catch|finally|async|then|Promise|eval|Function|dispose)\b/;

export async function build({ language, entry, files, style }: Source, kitFolder: URL): Promise<BuildResult> {
  const texts = [...files].map(([path, bytes]): [string, string] => [path, new TextDecoder().decode(bytes)]);
  const callKit = await bundleCallKit(kitFolder);
  const kitModule = new URL("kit.ts", kitFolder);
  const kit = callKit ?? (existsSync(kitModule) ? await bundle(kitModule) : null);
  const compiled = await compileInChild({
    entry,
    style,
    files: texts,
    isTypeScript: language === "typescript",
    makesCalls: callKit !== null,
    hasOwnConvention: /\bwrapBot\b/.test(kit ?? ""),
  });
  if ("problem" in compiled) return compiled;

  const data = Object.fromEntries(
    texts.filter(([path]) => compiled.style === "program" && !/\.[cm]?[jt]s$/.test(path)),
  );
  const mayCatch = texts.some(([, text]) => MAY_CATCH.test(text));
  const artefact = makeArtefact<Artefact>({ ...compiled, kit, mayCatch, files: data });
  return { program: { language, style: compiled.style, artefact } };
}

async function compileInChild(upload: Upload): Promise<Compiled> {
  const startedAt = performance.now();
  const { answer, exit, end } = await askOnce<Compiled>(await builderCommand(), upload, BUILD_RESULT_CHARS);
  if (answer) return answer;
  if (end === "overflow") return { problem: { message: "The built bot is too large." } };
  if (/out of memory|cannot allocate memory|stack overflow/i.test(exit.stderr)) {
    return { problem: { message: `The build needs more than ${BUILD_MEMORY_MB} MB of memory.` } };
  }
  // The kernel ends a compiler at its CPU cap without a word, and that takes at least as long by the clock.
  const mayHaveHitCap = performance.now() - startedAt > 900 * BUILD_CPU_SECONDS;
  if (mayHaveHitCap && end !== "stall" && exit.stderr.includes("The service")) {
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
    filter: "compiler",
    dataMb: BUILD_MEMORY_MB,
    cpuSeconds: BUILD_CPU_SECONDS,
  };
}
