import { posix } from "node:path";
import { SandboxError } from "../../errors.ts";
import { LINKER_FLAGS, programOf, wasiRuntime } from "../../runtimes/wasi/runtime.ts";
import { blamingFairly } from "../../toolchain/blame.ts";
import { compile, missingJail } from "../../toolchain/compile.ts";
import type { BuildProblem, BuildResult, Source } from "../../types.ts";
import type { Language } from "../language.ts";
import { withDeclarations } from "./declarations.ts";
import { ALL_OF_THE_STANDARD_LIBRARY, RUNTIME } from "./support.ts";
import { findClang, TARGET } from "./toolchain.ts";

const PRODUCT = "/tmp/bot.wasm";
const SUPPORT = ".hilltop";
const DEFINES_MAIN = /^\s*(?:int|void|signed|auto|int32_t)\s+main\s*\(/m;
const INCLUDED_SOURCE = /^\s*#\s*include\s*"([^"]+\.(?:c|cc|cpp|cxx))"/gm;
const EMULATED = ["process-clocks", "signal", "getpid"];

const DIALECTS = {
  c: {
    library: "libc.a",
    sources: /\.c$/i,
    flags: ["-std=gnu17", "-Wno-error=implicit-function-declaration"],
    packages: "",
  },
  cpp: {
    library: "libc++.a",
    sources: /\.(c|cc|cpp|cxx|c\+\+)$/i,
    flags: ["--driver-mode=g++", "-std=gnu++20", "-Wno-deprecated"],
    packages: " libc++-dev-wasm32",
  },
};

function dialect(id: "c" | "cpp", names: Pick<Language, "title" | "aliases" | "extensions">): Language {
  const { library, packages } = DIALECTS[id];
  const hint = `Run: apt-get install clang lld wasi-libc libclang-rt-dev-wasm32${packages}`;
  return {
    id,
    ...names,
    otherExtensions: [".h", ".hh", ".hpp", ".hxx", ".inc"],
    entryPattern: /\bmain\s*\(/,
    playsAs: "wasm",
    sample: '#include <stdio.h>\nint main(void) { puts("1"); fflush(stdout); }',
    missing: async () => ((await findClang(library)) ? missingJail() : hint),
    build: blamingFairly((source) => build(id, source), `empty.${id}`, "int main(void) {}"),
    runtime: wasiRuntime,
  };
}

export const c = dialect("c", { title: "C", aliases: [], extensions: [".c"] });
export const cpp = dialect("cpp", {
  title: "C++",
  aliases: ["c++", "cxx", "cc"],
  extensions: [".cpp", ".cc", ".cxx", ".c++"],
});

async function build(id: "c" | "cpp", source: Source): Promise<BuildResult> {
  const { library, sources, flags } = DIALECTS[id];
  const tools = await findClang(library);
  if (!tools) throw new SandboxError("clang is not installed.");
  const support = { "runtime.c": RUNTIME, "bits/stdc++.h": ALL_OF_THE_STANDARD_LIBRARY };
  const files = new Map(source.files);
  for (const [path, text] of Object.entries(support)) files.set(`${SUPPORT}/${path}`, Buffer.from(text));

  const headers = [...source.files.keys()].filter((path) => /\.h(h|pp|xx)?$/i.test(path));
  const units = unitsOf(source, sources);
  if (id === "c") for (const [path, text] of withDeclarations(files, units, headers)) files.set(path, text);
  const command = [
    [TARGET, ...flags, "-O2", "-no-canonical-prefixes", "-fno-crash-diagnostics", "-I.", `-I${SUPPORT}`],
    EMULATED.flatMap((part) => [
      `-D_WASI_EMULATED_${part.toUpperCase().replace("-", "_")}`,
      `-lwasi-emulated-${part}`,
    ]),
    [...new Set(headers.map((path) => `-idirafter./${posix.dirname(path)}`)), "-lc-printscan-long-double"],
    // With "./" before it, no file's name can pass for a flag.
    [...units, `${SUPPORT}/runtime.c`].map((path) => `./${path}`),
    [`-fuse-ld=${tools.linker}`, `-Wl,${LINKER_FLAGS.join()}`, "-o", PRODUCT],
  ];
  const result = await compile({
    files,
    steps: [[tools.clang, ...command.flat()]],
    product: PRODUCT,
    jail: { binaries: [tools.linker], files: tools.folders },
    explain,
  });
  return "problem" in result ? result : programOf(id, result.files.get("") as Buffer);
}

/** The files to compile: not other programs that lie in the folder, nor those that are included as text. */
function unitsOf({ files, entry }: Source, sources: RegExp): string[] {
  const texts = [...files].map(([path, bytes]) => ({ path, text: Buffer.from(bytes).toString() }));
  const included = texts.flatMap(({ path, text }) =>
    [...text.matchAll(INCLUDED_SOURCE)].map(([, name = ""]) => posix.join(posix.dirname(path), name)),
  );
  const entryHasMain = texts.some(({ path, text }) => path === entry && DEFINES_MAIN.test(text));
  const others = texts.filter(
    ({ path, text }) =>
      path !== entry &&
      sources.test(path) &&
      !included.includes(path) &&
      !(entryHasMain && DEFINES_MAIN.test(text)),
  );
  return [entry, ...others.map(({ path }) => path)];
}

function explain(output: string): Omit<BuildProblem, "output"> {
  const [, file, line, column, text] =
    /^(?:\.\/)*([^/\n][^:\n]*):(\d+):(\d+): (?:fatal )?error: (.*)/m.exec(output) ?? [];
  if (file) return { message: `${file}:${line}: ${text}`, file, line: Number(line), column: Number(column) };
  if (output.includes("File size limit exceeded"))
    return { message: "The static data is too large. Allocate it at run time." };
  if (/undefined symbol: (main|__main_argc_argv)$/m.test(output))
    return { message: "There is no function named main." };
  return { message: /error: (?:\/tmp\/\S+: )?(.*)/.exec(output)?.[1] ?? "The compiler failed." };
}
