import { buildScript } from "../interpreter/build.ts";
import { interpreterRuntime } from "../interpreter/runtime.ts";
import { missingForIsolate } from "../isolate.ts";
import type { Language, Runtime } from "../language.ts";
import { pyodideParts } from "./parts.ts";
import { snapshotFile } from "./snapshot.ts";

/** In the first two lines, such a comment tells Python how to decode the file. */
const CODING = /^[ \t\f]*#.*coding[:=].*/gm;

async function runtime(memoryMb: number): Promise<Runtime> {
  return interpreterRuntime(pyodideParts([await snapshotFile()]), memoryMb);
}

/** Source is UTF-8 by now, whatever it says of itself. */
function withoutCoding(bytes: Uint8Array): Uint8Array {
  const text = Buffer.from(bytes).toString("latin1");
  const edited = text.replace(/^[^\n]*\n?[^\n]*/, (head) => head.replace(CODING, "#"));
  return Buffer.from(edited, "latin1");
}

export const python: Language = {
  id: "python",
  missing: missingForIsolate,
  build(source, kit) {
    const isSource = (path: string): boolean => path === source.entry || path.endsWith(".py");
    const files = new Map(
      [...source.files].map(([path, bytes]) => [path, isSource(path) ? withoutCoding(bytes) : bytes]),
    );
    return buildScript({ ...source, files }, new URL("kit.py", kit), runtime);
  },
  runtime,
};
