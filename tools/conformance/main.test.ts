import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { lacks } from "@hilltop/sandbox/testing";
import { expect, onTestFinished, test } from "vitest";

// The cat paces between (5, 5) and (6, 5), and is walled in on the latter.
// biome-ignore format: a bucket and a step alternate
const moves = [[5, 6], [1, 0], [6, 6], [-1, 0], [7, 5], [1, 0], [6, 4], [-1, 0], [7, 4], [1, 0], [5, 5]];
const game = { cat: "Pacer", catcher: "Mason", score: 11, moves };

function run(recordings, files = {}, env = {}) {
  const root = mkdtempSync(join(tmpdir(), "conformance-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  mkdirSync(join(root, "catch-the-cat"));
  if (recordings) writeFileSync(join(root, "catch-the-cat", "games.json"), JSON.stringify(recordings));
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, "catch-the-cat", path)), { recursive: true });
    writeFileSync(join(root, "catch-the-cat", path), text);
  }
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    [join(import.meta.dirname, "main.ts"), root],
    { env: { ...process.env, ...env } },
  );
  return { status, output: `${stdout}${stderr}` };
}

test("a recording that follows the rules passes", () => {
  expect(run([game])).toEqual({
    status: 0,
    output: "ok    catch-the-cat: rules, Pacer v Mason\n1 passed, 0 failed\n",
  });
});

test.each([
  ["a wrong score", [game, { ...game, score: 13 }], "the rules score 11, not 13"],
  ["an illegal move", [{ ...game, moves: moves.with(1, [0, 1]) }], "move 2, [0,1], is illegal: cell (5, 6)"],
  ["a game cut short", [{ ...game, moves: moves.slice(0, 9), score: 9 }], "still free"],
  ["a move after the end", [{ ...game, moves: [...moves, [1, 0]] }], "after the cat is caught"],
  ["malformed data", [{ ...game, score: "11" }], "[0].score"],
  ["an empty list", [], "No cases"],
  ["an empty folder", undefined, "No cases"],
])("%s fails", (_, recordings, message) => {
  expect(run(recordings)).toEqual({ status: 1, output: expect.stringContaining(message) });
});

const scripted = (name, role, parity) => `public class ${name} implements ${role} {
  int[][] moves = ${JSON.stringify(moves).replaceAll("[", "{").replaceAll("]", "}")};
  int turn;
  public int[] takeTurn(Field f) { return moves[2 * turn++ + ${parity}]; }
}`;
const bots = {
  "cats/Pacer.java": scripted("Pacer", "Cat", 1),
  "catchers/Mason.java": scripted("Mason", "Catcher", 0),
};

test.skipIf(await lacks("java"))("bots must play the recorded moves and reach the known means", () => {
  const reordered = { ...game, moves: moves.with(4, [7, 4]).with(8, [7, 5]) };
  const means = [11.1, 12].map((mean) => ({ cat: "Pacer", catcher: "Mason", games: 100, mean, sd: 1 }));
  const { status, output } = run([game, reordered], { ...bots, "means.json": JSON.stringify(means) });
  expect(status).toBe(1);
  expect(output).toContain("move 5 of game 1 is [7,5], and in the recording [7,4]");
  expect(output).toContain("the mean is 11.00, 10.0 standard errors from 12");
  expect(output).toContain("6 passed, 2 failed");
});

test("bots fail where Java is unavailable", () => {
  expect(run([game], bots, { HILLTOP_JAIL: "off" })).toEqual({
    status: 1,
    output: expect.stringContaining("1 passed, 3 failed"),
  });
});
