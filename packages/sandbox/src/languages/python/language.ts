import { buildScript } from "../../runtimes/interpreter/build.ts";
import { interpreterRuntime } from "../../runtimes/interpreter/runtime.ts";
import { missingForIsolate } from "../../runtimes/isolate/runtime.ts";
import type { Runtime } from "../../runtimes/runtime.ts";
import type { Language } from "../language.ts";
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

/** Forums mark code by indenting all of it, which Python would refuse. */
function dedent(text: string): string {
  const indent = /^([ \t]*)\S/m.exec(text)?.[1] ?? "";
  const lines = text.split("\n");
  if (!lines.every((line) => line.startsWith(indent) || line.trim() === "")) return text;
  return lines.map((line) => line.slice(indent.length)).join("\n");
}

export const python: Language = {
  id: "python",
  title: "Python",
  aliases: ["py", "python3", "py3"],
  extensions: [".py", ".py3"],
  entryPattern: /\btake_turn\b|__main__/,
  tidy: dedent,
  takesCalls: true,
  sample: "def take_turn(view): return 1",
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
