import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";

// The cat paces between (5, 5) and (6, 5), and is walled in on the latter.
// biome-ignore format: a bucket and a step alternate
const moves = [[5, 6], [1, 0], [6, 6], [-1, 0], [7, 5], [1, 0], [6, 4], [-1, 0], [7, 4], [1, 0], [5, 5]];
const game = { cat: "Pacer", catcher: "Mason", score: 11, moves };

function run(recordings) {
  const root = mkdtempSync(join(tmpdir(), "conformance-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  mkdirSync(join(root, "catch-the-cat"));
  if (recordings) writeFileSync(join(root, "catch-the-cat", "games.json"), JSON.stringify(recordings));
  const { status, stdout, stderr } = spawnSync(process.execPath, [
    join(import.meta.dirname, "main.ts"),
    root,
  ]);
  return { status, output: `${stdout}${stderr}` };
}

test("a recording that follows the rules passes", () => {
  expect(run([game])).toEqual({
    status: 0,
    output: "ok    catch-the-cat: rules, Pacer v Mason\n1 passed, 0 failed\n",
  });
});

test.each([
  ["a wrong score", [game, { ...game, score: 13 }], "the rules score 11, not 13\n1 passed, 1 failed"],
  ["an illegal move", [{ ...game, moves: moves.with(1, [0, 1]) }], "move 2, [0,1], is illegal: cell (5, 6)"],
  ["a game cut short", [{ ...game, moves: moves.slice(0, 9), score: 9 }], "still free"],
  ["a move after the end", [{ ...game, moves: [...moves, [1, 0]] }], "after the cat is caught"],
  ["malformed data", [{ ...game, score: "11" }], "[0].score"],
  ["an empty list", [], "No cases"],
  ["an empty folder", undefined, "No cases"],
])("%s fails", (_, recordings, message) => {
  expect(run(recordings)).toEqual({ status: 1, output: expect.stringContaining(message) });
});
