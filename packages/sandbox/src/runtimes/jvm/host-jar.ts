import { hash } from "node:crypto";
import { join } from "node:path";
import pMemoize from "p-memoize";
import { cachedFile } from "../../bundle.ts";
import { SandboxError } from "../../errors.ts";
import { compile } from "../../toolchain/compile.ts";
import { RELEASE, requireJdk, TOOL_FLAGS } from "./jdk.ts";
import { readSources } from "./sources.ts";

const [CLASSES, JAR] = ["/tmp/classes", "/tmp/host.jar"];
/** Inline concatenation saves each JVM the start of the method handle machinery. */
const OPTIONS = ["--release", `${RELEASE}`, "-proc:none", "-XDstringConcat=inline"];

/** The path of the classes in `host/`, compiled once for each JDK home. */
export const hostJar = pMemoize(async (home: string) => {
  const sources = await readSources(new URL("host/", import.meta.url));
  const key = hash("sha256", [home, OPTIONS, ...sources.flat()].join("\0"));
  return cachedFile(`${key.slice(0, 32)}.jar`, async () => {
    const flags = TOOL_FLAGS.map((flag) => `-J${flag}`);
    const result = await compile({
      files: new Map(sources),
      steps: [
        [join(home, "bin/javac"), ...flags, ...OPTIONS, "-d", CLASSES, ...sources.map(([path]) => path)],
        [join(home, "bin/jar"), ...flags, "--create", "--no-compress", "--file", JAR, "-C", CLASSES, "."],
      ],
      product: JAR,
      jail: requireJdk().jail,
      explain: (output) => ({ message: output }),
    });
    if ("problem" in result) throw new SandboxError(`Java's runner doesn't build: ${result.problem.message}`);
    return result.files.get("") as Buffer;
  });
});
