import { problemAt } from "../runtimes/process/build.ts";
import { BUILT } from "../runtimes/process/recipe.ts";
import { findPrograms } from "../runtimes/process/toolchain.ts";
import { nativeLanguage, sourcesOf } from "./native.ts";

const DEFINES_MAIN = /\bstatic\s[\w\s<>]{1,40}\sMain\s*\(/;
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
  build: (upload) => [
    {
      steps: [
        [upload.tools.mcs, ...FLAGS, `-out:${BUILT}/bot.exe`, ...sourcesOf(upload, /\.cs$/i, DEFINES_MAIN)],
      ],
    },
  ],
  explain(output) {
    const [, file, line = "", column, text = ""] =
      /^(.+)\((\d+),(\d+)\): error \w+: (.*)/m.exec(output) ?? [];
    return file ? problemAt(file, line, text, column) : undefined;
  },
  env: (memoryMb) => ({ MONO_DISABLE_SHARED_AREA: "1", MONO_GC_PARAMS: `soft-heap-limit=${memoryMb}m` }),
  run: ({ tools }) => [tools.mono, "--debug", `${BUILT}/bot.exe`],
});
