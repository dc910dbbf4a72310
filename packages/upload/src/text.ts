import { isUtf8 } from "node:buffer";
import { analyse } from "chardet";
import iconv from "iconv-lite";

const DOUBLE_BYTE = ["GB18030", "Shift_JIS", "EUC-KR", "Big5"];

/** Enough to tell encodings apart, and quick on any file. */
const SAMPLE_BYTES = 4096;

/** A source file's text, however it was saved. Lines keep their numbers. */
export function decodeSource(content: Uint8Array): string {
  const bytes = Buffer.from(content);
  return iconv
    .decode(bytes, encodingOf(bytes))
    .replace(/^\ufeff+/, "")
    .replace(/\r{1,2}\n|\r/g, "\n")
    .replace(/^[ \t\u00a0]+/gm, (indent) => indent.replaceAll("\u00a0", " "));
}

function encodingOf(bytes: Buffer): string {
  const start = bytes.subarray(0, 4).toString("hex");
  // A byte order mark, or else the zeros of ASCII characters.
  if (/^(fffe0000|..000000)/.test(start)) return "utf-32le";
  if (/^(fffe|..00..00)/.test(start)) return "utf-16le";
  if (/^(feff|00..00..)/.test(start)) return "utf-16be";
  if (isUtf8(bytes)) return "utf-8";

  // In a double-byte encoding the second byte may be a backslash, which read alone would change the code.
  const foreign = bytes.toString("latin1").match(/[\x80-\xff]([\x80-\xff]|\\$).*/gm);
  if (!foreign) return "windows-1252";
  const guesses = analyse(Buffer.from(foreign.join("\n").slice(0, SAMPLE_BYTES), "latin1")).map(
    ({ name }) => name as string,
  );
  const likely = [...guesses.filter((name) => DOUBLE_BYTE.includes(name)), "GB18030"];
  return likely.find((name) => !iconv.decode(bytes, name).includes("\ufffd")) ?? "windows-1252";
}

/** Forums mark code by indenting all of it, which Python would refuse. */
export function dedent(text: string): string {
  const indent = /^([ \t]*)\S/m.exec(text)?.[1] ?? "";
  const lines = text.split("\n");
  if (!lines.every((line) => line.startsWith(indent) || line.trim() === "")) return text;
  return lines.map((line) => line.slice(indent.length)).join("\n");
}
