// `npm run bench -- [NAME...] [--bots DIR] [--json]`. docs/performance.md describes each benchmark.
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { awkward } from "./awkward.ts";
import { calls } from "./calls.ts";
import { contests } from "./contest.ts";
import { engines } from "./engines.ts";
import { heavy, light, python, sideBySide } from "./matches.ts";
import { native } from "./native.ts";
import { questions } from "./questions.ts";
import { reads } from "./reads.ts";
import { type Benchmark, Skipped } from "./types.ts";
import { workers } from "./workers.ts";

const benchmarks: Benchmark[] = [
  ...contests,
  light,
  sideBySide,
  heavy,
  python,
  ...native,
  ...workers,
  ...awkward,
  reads,
  ...engines,
  ...calls,
  ...questions,
];

const { values, positionals: names } = parseArgs({
  options: { json: { type: "boolean" }, bots: { type: "string" } },
  allowPositionals: true,
});
const unknown = names.find((name) => !benchmarks.some((benchmark) => benchmark.name === name));
if (unknown) {
  console.error(
    `There is no benchmark "${unknown}". Choose from ${benchmarks.map(({ name }) => name).join(", ")}.`,
  );
  process.exit(2);
}
// npm runs scripts from the project's root, wherever it was called.
const bots = values.bots && resolve(process.env.INIT_CWD ?? ".", values.bots);
const print = values.json ? console.error : console.log;

const results = [];
for (const { name, target, isCost, measure } of benchmarks) {
  if (names.length > 0 && !names.includes(name)) continue;
  try {
    const { ratio, detail } = await measure({ bots });
    const met = isCost ? ratio <= target : ratio >= target;
    results.push({ name, ratio, target, met });
    const goal = `${isCost ? "at most" : "at least"} ${target}`;
    print(
      `${name.padEnd(20)}${ratio.toFixed(2).padStart(7)}  ${goal.padEnd(14)}${met ? "met   " : "MISSED"}  ${detail}`,
    );
  } catch (error) {
    if (!(error instanceof Skipped)) throw error;
    print(`${name.padEnd(20)}skipped. ${error.message}`);
  }
}
if (values.json) console.log(JSON.stringify(results));
