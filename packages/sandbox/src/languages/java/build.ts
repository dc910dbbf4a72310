import { join } from "node:path";
import type { BuildProblem, BuildResult, Program, Source } from "../../types.ts";
import { compile } from "../toolchain/compile.ts";
import { hostJar } from "./host-jar.ts";
import { requireJdk, TOOL_FLAGS } from "./jdk.ts";
import { readSources } from "./sources.ts";

const ARTEFACT = "/tmp/artefact.json";
const FIRST_ERROR = /^(?:(.+?)(?::(\d+))?: )?error: (.*)(?:\n +symbol: +(.*))?/m;

/** `host/Compiler.java` writes the artefact. It holds the kit's classes too, so it outlives changes to them. */
export async function build(source: Source, kit: URL): Promise<BuildResult> {
  const { home, jail } = requireJdk();
  const jar = await hostJar(home);
  const upload = [...source.files].filter(([path]) => /(?<!module-info)\.java$/i.test(path));
  const kitSources = await readSources(new URL("java/", kit));
  const java = join(home, "bin/java");
  const result = await compile({
    files: new Map([
      ...upload.map(([path, content]) => [`upload/${path}`, content] as const),
      ...kitSources.map(([path, content]) => [`kit/${path}`, content] as const),
    ]),
    steps: [[java, ...TOOL_FLAGS, "-cp", jar, "hilltop.host.Compiler", source.entry, ARTEFACT]],
    product: ARTEFACT,
    jail: { ...jail, files: [...jail.files, jar] },
    explain,
  });
  if ("problem" in result) return result;
  const artefact = result.files.get("") as Buffer;
  const { style }: Pick<Program, "style"> = JSON.parse(artefact.toString());
  return { program: { language: "java", style, artefact } };
}

function explain(output: string): Omit<BuildProblem, "output"> {
  const [, file, line, reason, symbol] = FIRST_ERROR.exec(output) ?? [];
  if (reason === undefined) {
    const isTooDeep = output.includes("StackOverflowError");
    return { message: isTooDeep ? "The source is nested too deeply for javac." : "javac failed." };
  }
  const text = symbol ? `${reason}: ${symbol}` : reason;
  if (file === undefined) return { message: text };
  if (line === undefined) return { message: `${file}: ${text}`, file };
  return { message: `${file}:${line}: ${text}`, file, line: Number(line) };
}
