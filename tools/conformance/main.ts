// `npm run conformance -- DIR` checks the games against outside recordings, in a folder for each game.
import { join, resolve } from "node:path";
import { catchTheCatCases } from "./catch-the-cat.ts";
import type { Case, FindCases } from "./types.ts";

const games: Record<string, FindCases> = { "catch-the-cat": catchTheCatCases };

const [argument, ...extra] = process.argv.slice(2);
if (!argument || extra.length > 0) {
  console.error("Usage: npm run conformance -- DIR");
  process.exit(2);
}
// npm runs scripts from the project's root, wherever it was called.
const root = resolve(process.env.INIT_CWD ?? ".", argument);

let passed = 0;
let failed = 0;
for (const [game, findCases] of Object.entries(games)) {
  for (const { name, check } of casesIn(join(root, game), findCases)) {
    try {
      await check();
      passed++;
      console.log(`ok    ${game}: ${name}`);
    } catch (error) {
      failed++;
      console.log(`FAIL  ${game}: ${name}: ${error instanceof Error ? error.message : error}`);
    }
  }
}
if (passed + failed === 0) {
  console.error(`No cases in ${root}. Expected a folder for one of: ${Object.keys(games).join(", ")}.`);
} else {
  console.log(`${passed} passed, ${failed} failed`);
}
process.exitCode = passed > 0 && failed === 0 ? 0 : 1;

/** Unreadable data is one failed case, so that the other games are still checked. */
function casesIn(folder: string, findCases: FindCases): Case[] {
  try {
    return findCases(folder);
  } catch (error) {
    return [{ name: `reading ${folder}`, check: () => Promise.reject(error) }];
  }
}
