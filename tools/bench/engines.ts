import { antsTurnsPerSecond } from "./ants-engine.ts";
import { haliteTurnsPerSecond } from "./halite2-engine.ts";
import type { Benchmark } from "./types.ts";

const WANTED_PER_SECOND = 2000;

const engine = (name: string, turnsPerSecond: () => number): Benchmark => ({
  name,
  target: 1,
  measure() {
    const rate = turnsPerSecond();
    return {
      ratio: rate / WANTED_PER_SECOND,
      detail: `${Math.round(rate)} turns a second, against ${WANTED_PER_SECOND}`,
    };
  },
});

export const engines = [
  engine("ants-engine", antsTurnsPerSecond),
  engine("halite2-engine", haliteTurnsPerSecond),
];
