import { problemAt } from "../runtimes/process/build.ts";
import { BUILT, SUPPORT } from "../runtimes/process/recipe.ts";
import { findPrograms } from "../runtimes/process/toolchain.ts";
import { nativeLanguage, sourcesOf } from "./native.ts";

const DEFINES_MAIN = /\bstatic\s[\w\s<>]{1,40}\sMain\s*\(/;
const NAMESPACES = `${SUPPORT}/namespaces.cs`;
const FLAGS = ["-optimize+", "-unsafe", "-debug", "-warn:0", "-langversion:latest", "-r:System.Numerics"];

export const csharp = nativeLanguage<"mono" | "mcs">({
  id: "csharp",
  title: "C#",
  aliases: ["c#", "cs"],
  extensions: [".cs"],
  entryPattern: DEFINES_MAIN,
  sample: "class Sample { static void Main() { System.Console.WriteLine(1); } }",
  install: { apt: ["mono-mcs", "libmono-system-numerics4.0-cil"] },
  findToolchain: () => findPrograms(["mono", "mcs"], ["--version"], ["/etc/mono"]),
  needsProc: "always",
  headroomMb: 64,
  build(upload) {
    const sources = sourcesOf(upload, /\.cs$/i, DEFINES_MAIN);
    // Editors add `using` lines for libraries that the code never uses, and that may not be installed.
    const used = sources.flatMap((path) => [
      ...upload.textOf(path.slice(2)).matchAll(/^[ \t]*using +((?:System|Microsoft)\.[\w.]+);/gm),
    ]);
    const namespaces = [
      ...new Set(used.map(([, name]) => `namespace ${name} { class HilltopPlaceholder {} }`)),
    ];
    const files = { [NAMESPACES]: namespaces.join("\n") };
    return [
      { files, steps: [[upload.tools.mcs, ...FLAGS, `-out:${BUILT}/bot.exe`, ...sources, NAMESPACES]] },
    ];
  },
  explain(output) {
    const [, file, line = "", column, text = ""] =
      /^(.+)\((\d+),(\d+)\): error \w+: (.*)/m.exec(output) ?? [];
    return file ? problemAt(file, line, text, column) : undefined;
  },
  env: (memoryMb) => ({ MONO_DISABLE_SHARED_AREA: "1", MONO_GC_PARAMS: `soft-heap-limit=${memoryMb}m` }),
  run: ({ tools }) => [tools.mono, "--debug", `${BUILT}/bot.exe`],
});
