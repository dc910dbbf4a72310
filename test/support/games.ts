import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { loadGames } from "@hilltop/games";
import { afterAll } from "vitest";

/** A host's games folder with these files, for the rest of the test file. */
export async function ownGames(files) {
  const folder = mkdtempSync(join(tmpdir(), "hilltop-test-"));
  afterAll(() => rmSync(folder, { recursive: true }));
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return { folder, ...(await loadGames(folder)) };
}

/** The module of a game with one role. `parts` are the rest of its definition. */
export const gameModule = (id, format, parts) =>
  `export default { id: "${id}", format: "${format}", roles: [{ id: "player", better: "higher" }], ${parts} };`;

/** A JavaScript bot that answers with this expression, in which `view` is its view. */
export const answering = (expression, name = `${expression}`) => ({
  name,
  language: "js",
  source: `const takeTurn = (view) => ${expression};`,
});
