import type { Program } from "../../types.ts";

/** Stored as JSON, so a later release must still play every format that an earlier one wrote. */
export interface Artefact {
  format: 1;
  /** What the driver does with the files. `check` is the build's, and is never stored. */
  mode: Program["style"] | "check";
  entry: string;
  files: [path: string, base64: string][];
  /** Source that supplies `wrap_view`, or null. In the mode `calls` it is JavaScript that exports `makeKit`. */
  kit: string | null;
}

export function makeArtefact(parts: Omit<Artefact, "format">): Uint8Array {
  return Buffer.from(JSON.stringify({ format: 1, ...parts } satisfies Artefact));
}

export function parseArtefact(bytes: Buffer): Artefact {
  const artefact: Artefact = JSON.parse(bytes.toString());
  if (artefact.format !== 1) throw new Error(`This release can't play artefact format ${artefact.format}.`);
  return artefact;
}
