import { SandboxError } from "../../errors.ts";
import type { Program } from "../../types.ts";

export type Files = ReadonlyMap<string, Uint8Array>;

/** A built native bot. It keeps the upload, as that is its working folder, and so it can be built again. */
export interface Artefact {
  style: Program["style"];
  entry: string;
  /** The toolchain that compiled it, or null if any worker's will do. */
  builtWith: string | null;
  /** The upload, and what the build added. */
  files: Files;
}

type Header = Omit<Artefact, "files"> & { format: number; sizes: [path: string, bytes: number][] };

/** A line of JSON, and then the files' bytes. It is stored, so a later release must still read every format. */
export function makeArtefact({ files, ...rest }: Artefact): Uint8Array {
  const header: Header = {
    format: 1,
    ...rest,
    sizes: [...files].map(([path, { length }]) => [path, length]),
  };
  return Buffer.concat([Buffer.from(`${JSON.stringify(header)}\n`), ...files.values()]);
}

export function parseArtefact(artefact: Uint8Array): Artefact {
  const bytes = Buffer.from(artefact.buffer, artefact.byteOffset, artefact.length);
  let start = bytes.indexOf("\n") + 1;
  const { format, sizes, ...rest }: Header = JSON.parse(bytes.toString("utf8", 0, start));
  if (format !== 1) throw new SandboxError(`This release can't play artefact format ${format}.`);
  const files = new Map<string, Uint8Array>();
  for (const [path, size] of sizes) {
    files.set(path, bytes.subarray(start, start + size));
    start += size;
  }
  return { ...rest, files };
}
