import { hash } from "node:crypto";

const digests = new WeakMap<Uint8Array, string>();

/** A built bot may have tens of megabytes, and plays many matches, so it is hashed once. */
export function digestOf(artefact: Uint8Array): string {
  const digest = digests.get(artefact) ?? hash("sha256", artefact);
  digests.set(artefact, digest);
  return digest;
}
