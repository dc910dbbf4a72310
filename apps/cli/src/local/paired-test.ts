import type { Direction } from "@hilltop/games";
import { chanceWithin, confidenceMargin, mean, standardError } from "@hilltop/ranking";

export interface PairedTest {
  verdict: "better" | "worse" | "same" | "unclear";
  /** New minus old. */
  difference: number;
  ci95: [number, number];
  /** How often chance alone would give a difference this large, either way. */
  p: number;
}

/** Student's paired t test, on at least two differences. */
export function pairedTest(differences: readonly number[], better: Direction): PairedTest {
  if (differences.every((each) => each === 0)) return { verdict: "same", difference: 0, ci95: [0, 0], p: 1 };
  const difference = mean(differences);
  const margin = confidenceMargin(differences);
  const t = Math.abs(difference) / standardError(differences);
  const side = difference > 0 === (better === "higher") ? "better" : "worse";
  return {
    verdict: Math.abs(difference) > margin ? side : "unclear",
    difference,
    ci95: [difference - margin, difference + margin],
    p: Math.max(0, 1 - chanceWithin(t, differences.length - 1)),
  };
}
