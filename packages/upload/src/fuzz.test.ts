import { isUtf8 } from "node:buffer";
import { posix } from "node:path";
import { Refusal } from "@hilltop/contract";
import * as fc from "fast-check";
import { zipSync } from "fflate";
import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { fuzz, mutatedBytes, mutatedText } from "../../../test/support/fuzz.ts";
import { parseUpload } from "./source.ts";

const SOURCE = "  # 这是我的猫 café\r\n  def take_turn(field):\r\n    return 1\r\n";
const content = Buffer.from(SOURCE);

async function check(upload) {
  const source = await parseUpload(upload).catch((error) => {
    if (!(error instanceof Refusal)) throw error;
    expect([400, 413]).toContain(error.status);
  });
  if (!source) return "refused";
  expect([...source.files.keys()]).toContain(source.entry);
  for (const [path, bytes] of source.files) {
    expect(posix.join("/bot", path)).toBe(`/bot/${path}`);
    expect(path).not.toMatch(/[\p{Cc}\p{Cs}\\]|^$|\/$/u);
    if (/[^/]\.py$/.test(path)) expect([isUtf8(bytes), bytes.includes(13)]).toEqual([true, false]);
  }
  return "taken";
}

const zips = [0, 6].map((level) =>
  zipSync(
    { "cat/bot.py": content, "cat/lib/é.py": content, "cat/.hidden": content },
    { level, mtime: "2020-01-02" },
  ),
);
const paths = mutatedText(
  ["cat/bot.py", "cat\\lib\\help.py", "Bot.java.txt", "./a.wasm"],
  ["../", "c:", ".py", ".zip"],
);
const encoded = ["utf-8", "utf-16le", "utf-16be", "utf-32le", "gbk", "shift_jis", "windows-1252"].flatMap(
  (name) => [true, false].map((addBOM) => iconv.encode(SOURCE, name, { addBOM })),
);
const alone = (path) => (content) => ({ files: [{ path, content }] });

test.each([
  ["a zip", mutatedBytes(zips, ["PK\x01\x02", "PK\x05\x06", "PK\x06\x07", "../"]).map(alone("bot.zip"))],
  ["an encoding", mutatedBytes(encoded, ["\xff\xfe", "\0\0", "PK\x03\x04"]).map(alone("bot.py"))],
  [
    "a path",
    fc.record(
      {
        files: fc.array(
          paths.map((path) => ({ path, content })),
          { maxLength: 3 },
        ),
        entry: paths,
        language: fc.oneof(fc.constant("python"), mutatedText(["js"])),
      },
      { requiredKeys: ["files"] },
    ),
  ],
])("whatever is wrong with %s, an upload is refused or becomes a clean source", async (_part, uploads) => {
  expect(await fuzz(uploads, 1500, check)).toEqual(["refused", "taken"]);
});
