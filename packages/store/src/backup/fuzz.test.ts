import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { afterAll, expect, test } from "vitest";
import { fuzz, mutatedBytes, mutatedText } from "../../../../test/support/fuzz.ts";
import { withClient } from "../db/client.ts";
import { migrate } from "../db/migrate.ts";
import { startEmbeddedDatabase } from "../embedded/index.ts";
import { BackupError, checkBackup, restoreBackup, writeBackup } from "./index.ts";

const folder = mkdtempSync(join(tmpdir(), "hilltop-test-"));
const file = join(folder, "backup");
const { url, close } = await startEmbeddedDatabase();
afterAll(() => close().then(() => rmSync(folder, { recursive: true })));

// Rows that are nobody's, so that the database takes one restore after another.
await migrate(url);
await withClient(url, (client) =>
  client.query(
    "insert into programs (language, entry, artefact) select 'c', 'bot.c', '\\x00ff' from generate_series(1, 40)",
  ),
);
await writeBackup(url, file);
// Without its times and random ids, so that every run makes the same edits.
const lines = `${gunzipSync(readFileSync(file))}`
  .replace(/[-\d]{10}[T ][:.\d]+/g, "2020-01-02T03:04:05")
  .replace(/[-\da-f]{36}/g, (_, at) => `${at}`.padStart(32, "0"));

async function outcomeOf(bytes, use) {
  writeFileSync(file, bytes);
  try {
    await use(await checkBackup(file));
    return "taken";
  } catch (error) {
    if (!(error instanceof BackupError)) throw error;
    return /not a Hilltop backup|cut short|damaged|newer Hilltop|doesn't fit/.exec(error.message)[0];
  }
}

test("a file is refused unless it holds the very lines that were written", async () => {
  const outcomes = await fuzz(mutatedBytes([gzipSync(lines)]), 500, (bytes) =>
    outcomeOf(bytes, () => expect(`${gunzipSync(bytes)}`).toBe(lines)),
  );
  expect(outcomes).toEqual(expect.arrayContaining(["cut short", "damaged", "not a Hilltop backup"]));
});

test("edited lines are refused or restored", async () => {
  const files = mutatedText([lines]).map((text) => gzipSync(text));
  const outcomes = await fuzz(files, 60, (bytes) =>
    outcomeOf(bytes, (header) => restoreBackup(url, file, header)),
  );
  expect(outcomes).toEqual(expect.arrayContaining(["damaged", "doesn't fit", "taken"]));
});
