/** A format byte, and then the module. A later release must still play every format that an earlier one wrote. */
const FORMAT = 1;

export function makeArtefact(module: Uint8Array): Uint8Array {
  return Buffer.concat([Buffer.of(FORMAT), module]);
}

export function parseArtefact(bytes: Buffer): Uint8Array<ArrayBuffer> {
  if (bytes[0] !== FORMAT) throw new Error(`This release can't play artefact format ${bytes[0]}.`);
  return new Uint8Array(bytes.subarray(1));
}
