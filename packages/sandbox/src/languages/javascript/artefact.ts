import type { Program } from "../../types.ts";

/** Stored as JSON, so a later release must still play every format that an earlier one wrote. */
export interface Artefact {
  format: 1;
  style: Program["style"];
  /** The body of a function, which is async unless the style is `calls`. It passes the entry's exports to `__hilltop.exported`. */
  code: string;
  /** The source map of `code`. */
  map: string;
  /** A CommonJS module that exports `wrapView` or `makeKit`, or null for a game without a kit. */
  kit: string | null;
  /** Whether the bot has any means to catch an exception. */
  mayCatch: boolean;
  /** The data files that a program finds in its scratch folder. */
  files: Record<string, string>;
}

export function makeArtefact(parts: Omit<Artefact, "format">): Uint8Array {
  return Buffer.from(JSON.stringify({ format: 1, ...parts } satisfies Artefact));
}

export function parseArtefact(bytes: Buffer): Artefact {
  const artefact: Artefact = JSON.parse(bytes.toString());
  if (artefact.format !== 1) throw new Error(`This release can't play artefact format ${artefact.format}.`);
  return artefact;
}
