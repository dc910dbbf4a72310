import { makeArtefact } from "../runtimes/process/artefact.ts";
import { launchProgram, nativeRefusal } from "../runtimes/process/launch.ts";
import { processorFeatures } from "../runtimes/process/toolchain.ts";
import type { Language } from "./language.ts";

/** ELF's number for each processor, and code that writes "1\n" to standard output and exits. */
const PROCESSORS = {
  x64: { machine: 62, code: "68310a00004889e66a015f6a025a89f80f056a3c5831ff0f05" },
  arm64: {
    machine: 183,
    code: "21468152e10f1ff8200080d2e1030091420080d2080880d2010000d4a80b80d2000080d2010000d4",
  },
};
const { machine, code } = PROCESSORS[process.arch === "arm64" ? "arm64" : "x64"];

const [HEADER_BYTES, SEGMENT_BYTES] = [64, 56];
const [LOADED, NAMES_A_LOADER] = [1, 3];
const HOW_TO_LINK =
  "Link it statically: with -static in C and C++, CGO_ENABLED=0 in Go, or the target x86_64-unknown-linux-musl in Rust.";

/** The smallest program that proves a worker: one header, one segment, and the code. */
function makeSample(): Buffer {
  const [start, base] = [HEADER_BYTES + SEGMENT_BYTES, 0x400000];
  const file = Buffer.concat([Buffer.alloc(start), Buffer.from(code, "hex")]);
  file.write("7f454c46020101", "hex");
  const header = {
    16: 2,
    18: machine,
    20: 1,
    24: base + start,
    32: HEADER_BYTES,
    52: HEADER_BYTES,
    54: SEGMENT_BYTES,
    56: 1,
  };
  const segment = { 64: LOADED, 68: 5, 80: base, 96: file.length, 104: file.length, 112: 0x1000 };
  for (const [offset, value] of Object.entries({ ...header, ...segment }))
    file.writeUInt32LE(value, Number(offset));
  return file;
}

/** Why this file can't be run here, or null if it can. */
function objectionTo(content: Uint8Array): string | null {
  const file = Buffer.from(content.buffer, content.byteOffset, content.length);
  const isElf = file.length >= HEADER_BYTES && file.toString("hex", 0, 6) === "7f454c460201";
  if (!isElf || ![2, 3].includes(file.readUInt16LE(16))) return "This is not a 64-bit Linux program.";
  if (file.readUInt16LE(18) !== machine)
    return `This program is for another processor. Build it for ${process.arch}.`;
  const [first, count] = [Number(file.readBigUInt64LE(32)), file.readUInt16LE(56)];
  if (first + count * SEGMENT_BYTES > file.length) return "This program is cut short.";
  const types = Array.from({ length: count }, (_, index) => file.readUInt32LE(first + index * SEGMENT_BYTES));
  return types.includes(NAMES_A_LOADER) ? `This program needs shared libraries. ${HOW_TO_LINK}` : null;
}

export const executable: Language = {
  id: "executable",
  title: "Linux executable",
  aliases: ["binary", "elf", "exe"],
  extensions: [],
  entryPattern: /$^/,
  magic: "7f454c46",
  sample: makeSample(),
  isNative: true,
  missing: nativeRefusal,
  describe: async () => ({ version: process.arch, features: processorFeatures() }),
  async build({ entry, files }) {
    const message = objectionTo(files.get(entry) as Uint8Array);
    if (message) return { problem: { message } };
    const artefact = makeArtefact({ style: "program", entry, builtWith: null, files });
    const needs = ["executable", `executable/${process.arch}`];
    return { program: { language: "executable", runtime: "native", style: "program", artefact, needs } };
  },
  runtime: { launch: (bot) => launchProgram({ findToolchain: async () => null }, null, bot) },
};
