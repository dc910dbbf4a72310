// `npm run chaos`: contests in which workers, APIs, Postgres, Redis and the webhook receiver fail.
import { wholeNumber } from "@hilltop/cli/arguments";
import { Command } from "commander";
import { FAULTS, type FaultName } from "./faults/index.ts";
import { runChaos } from "./run.ts";

const options = new Command("npm run chaos --")
  .option("--seed <n>", "the first seed", wholeNumber(0, 1e9), 1)
  .option("--seeds <count>", "how many seeds to run, one after another", wholeNumber(1, 1000), 1)
  .option("--short", "two workers in place of three, JavaScript bots alone, no awkward entrant and no drains")
  .option(
    "--awkward",
    "bring the awkward entrant into every seed, and not only into seeds 1, 11, 21 and so on",
  )
  .option("--verbose", "name each step as it begins")
  .parse()
  .opts<{ seed: number; seeds: number; short?: true; awkward?: true; verbose?: true }>();

// Exiting ends all that a run has started, frozen or not.
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => process.exit(1));

const describe = (figures: Record<string, number>): string =>
  Object.entries(figures)
    .map(([name, figure]) => `${figure} ${name}`)
    .join(", ");

// The tests have the drains, and each costs the start of a process.
const faults = (Object.keys(FAULTS) as FaultName[]).filter(
  (name) => !options.short || !name.startsWith("drain"),
);
const total: Record<string, number> = {};
let passed = 0;
for (let seed = options.seed; seed < options.seed + options.seeds; seed++) {
  const start = performance.now();
  const seconds = () => (performance.now() - start) / 1000;
  try {
    const counts = await runChaos({
      seed,
      workers: options.short ? 2 : 3,
      faults,
      hasGuest: !options.short,
      // Its slow bots more than double the time of a run.
      hasAwkward: options.awkward ?? (!options.short && seed % 10 === 1),
      onStep: (step) => options.verbose && console.log(`  ${seconds().toFixed(1)} s: ${step}`),
    });
    const figures = { ...counts, s: Math.round(seconds()) };
    for (const [name, figure] of Object.entries(figures)) total[name] = (total[name] ?? 0) + figure;
    passed++;
    console.log(`Seed ${seed} passed: ${describe(figures)}`);
  } catch (error) {
    console.log(`Seed ${seed} FAILED. ${error instanceof Error ? error.message : error}`);
  }
}
console.log(`${passed} of ${options.seeds} seeds passed${passed > 0 ? `: ${describe(total)}` : "."}`);
// A failed run may have left something waiting.
process.exit(passed === options.seeds ? 0 : 1);
