import { zipSync } from "fflate";
import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { parseUpload } from "./source.ts";

const filesOf = (texts) =>
  Object.entries(texts).map(([path, text]) => ({ path, content: Buffer.from(text) }));
const zipOf = (texts, options = {}) => {
  const entries = filesOf(texts).map(({ path, content }) => [path, [content, options]]);
  return { "bot.zip": zipSync(Object.fromEntries(entries)) };
};
async function parse(texts, given = {}) {
  const { files, ...start } = await parseUpload({ files: filesOf(texts), ...given });
  return {
    ...start,
    files: Object.fromEntries([...files].map(([path, bytes]) => [path, `${Buffer.from(bytes)}`])),
  };
}

const program = (comment) => `// ${comment}\nint main() {}\n`;

// biome-ignore format: a case a line
test.each([
  ["a BOM", "é", (text) => `\ufeff${text}`],
  ["CRLF", "é", (text) => text.replaceAll("\n", "\r\n")],
  ["CR alone", "é", (text) => text.replaceAll("\n", "\r")],
  ["UTF-16", "é猫", (text) => iconv.encode(text, "utf-16le", { addBOM: true })],
  ["big-endian UTF-16", "é猫", (text) => iconv.encode(text, "utf-16be", { addBOM: true })],
  ["UTF-16 without a BOM", "é猫", (text) => iconv.encode(text, "utf-16le")],
  ["Windows-1252", "café – “naïve”", (text) => iconv.encode(text, "windows-1252")],
  ["UTF-32", "é猫", (text) => iconv.encode(text, "utf-32")],
  ["EUC-KR", "고양이를 잡아라", (text) => iconv.encode(text, "euc-kr")],
  ["Big5", "這是我的貓，牠不會被抓到的", (text) => iconv.encode(text, "big5")],
  ["GBK", "这是我的猫，它不会被抓到的", (text) => iconv.encode(text, "gbk")],
  ["Shift JIS that ends in a backslash byte", "猫が次に進む方向を決めるための移動の表", (text) => iconv.encode(text, "shift_jis")],
])("a source with %s is the clean file", async (_name, comment, save) => {
  expect((await parse({ "bot.c": save(program(comment)) })).files).toEqual({ "bot.c": program(comment) });
});

test("UTF-8 is read as UTF-8, however late its first accent comes", async () => {
  const source = `${program("plain").repeat(20_000)}// é`;
  expect((await parse({ "bot.c": source })).files["bot.c"]).toBe(source);
});

test("Python that a forum has indented loses that indent", async () => {
  expect((await parse({ "a.py": "    def f():\n\n\u00a0       pass" })).files["a.py"]).toBe(
    "def f():\n\n    pass",
  );
});

test.each([
  ["a top folder", { "My bot/bot.py": "a", "My bot/lib/x.py": "b" }],
  ["__MACOSX", { "cat/bot.py": "a", "cat/lib/x.py": "b", "__MACOSX/cat/._bot.py": "c" }],
  [".DS_Store", { ".DS_Store": "c", "cat/bot.py": "a", "cat/lib/x.py": "b" }],
  ["backslashes", { "cat\\bot.py": "a", "cat\\lib\\": "", "cat\\lib\\x.py": "b" }],
  ["the game's engine", { "bot.py": "a", "lib/x.py": "b", halite: "\x7fELF".padEnd(3e6) }],
])("a zip with %s is the plain upload", async (_name, texts) => {
  expect(await parse(zipOf(texts))).toEqual({
    language: "python",
    entry: "bot.py",
    files: { "bot.py": "a", "lib/x.py": "b" },
  });
});

// biome-ignore format: a case a line
test.each([
  [{ "Tom.JAVA": "" }, {}, "java", "Tom.java"],
  [{ "cat.py.txt": "" }, {}, "python", "cat.py"],
  [{ "paste.txt": "" }, { language: "C++" }, "cpp", "paste.cpp"],
  [{ a: "\0asm" }, {}, "wasm", "a.wasm"],
  [{ "MyBot.cc": "", "Bot.cc": "", "Bot.h": "", "test.py": "__main__" }, {}, "cpp", "MyBot.cc"],
  [{ "MyBot.py3": "", "ants.py": "" }, {}, "python", "MyBot.py3"],
  [{ "grid.js": "", "tom.js": "function takeTurn() {}" }, {}, "javascript", "tom.js"],
  [{ "Cargo.toml": "", "src/main.rs": "fn main() {}", "src/bot.rs": "" }, {}, "rust", "src/main.rs"],
  [{ "bot.ts": "takeTurn", "field.d.ts": "takeTurn" }, {}, "typescript", "bot.ts"],
  [{ "x/a.lua": "", "x/b.lua": "" }, { entry: "x/b.lua" }, "lua", "b.lua"],
  [{ "bot.lua": "", "bot.py": "" }, { language: "py" }, "python", "bot.py"],
])("%j with %j starts as it should", async (texts, given, language, entry) => {
  expect(await parse(texts, given)).toMatchObject({ language, entry });
});

function withFalseSize(zip) {
  const bytes = Buffer.from(zip["bot.zip"]);
  bytes.writeUInt32LE(10, bytes.lastIndexOf("PK\x01\x02") + 24);
  return { "bot.zip": bytes };
}

// biome-ignore format: a case a line
test.each([
  ["a .zip that is no zip", { "bot.zip": "print(1)" }, 400, "not a valid zip"],
  ["a bomb", zipOf({ "bot.py": Buffer.alloc(25 * 2 ** 20) }), 413, "unpacks to more"],
  ["a bomb that lies about its size", withFalseSize(zipOf({ "bot.py": Buffer.alloc(2 ** 20) })), 400, "too many bytes"],
  ["a link", zipOf({ "bot.py": "target" }, { os: 3, attrs: 0o120777 << 16 }), 400, "is a link"],
  ["a path upward", zipOf({ "a\\..\\..\\bot.py": "" }), 400, "leaves the bot's folder"],
  ["an absolute path", zipOf({ "/bot.py": "" }), 400, "leaves the bot's folder"],
  ["a file that is also a folder", { "a.py": "", "a.py/b.py": "" }, 400, "two things"],
  ["only compiled files", { "Tom.class": "" }, 400, "no source file"],
  ["no known extension", { "bot.xyz": "" }, 400, "bot.xyz"],
  ["a language that Hilltop lacks", { "bot.swift": "" }, 400, "bot.swift is Swift"],
  ["two possible entries", { "a.py": "", "b.lua": "" }, 400, "any of a.py, b.lua"],
])("%s is refused with its cause", async (_name, texts, status, cause) => {
  await expect(parse(texts)).rejects.toMatchObject({ status, message: expect.stringContaining(cause) });
});
