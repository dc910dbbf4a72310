import iconv from "iconv-lite";
import { chardet } from "jschardet";

/** What editors save source in. With fewer to choose from, a short file is misread less often. */
const ENCODINGS = [
  "utf-8",
  "utf-16",
  "utf-16-le",
  "utf-16-be",
  "utf-32",
  "cp1252",
  "gb18030",
  "cp932",
  "cp949",
  "big5hkscs",
];

/** A source file's text, however it was saved. Lines keep their numbers. */
export function decodeSource(content: Uint8Array): string {
  const { encoding } = chardet.detect(content, {
    includeEncodings: ENCODINGS,
    maxBytes: content.length || 1,
  });
  return iconv
    .decode(Buffer.from(content), encoding ?? "utf-8")
    .replace(/^\ufeff+/, "")
    .replace(/\r{1,2}\n|\r/g, "\n")
    .replace(/^[ \t\u00a0]+/gm, (indent) => indent.replaceAll("\u00a0", " "));
}
