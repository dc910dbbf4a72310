import { antsTurnsPerSecond } from "./ants-engine.ts";
import { haliteTurnsPerSecond } from "./halite2-engine.ts";
import type { Benchmark } from "./types.ts";

const WANTED_PER_SECOND = 2000;

const engine = (name: string, turnsPerSecond: () => number): Benchmark => ({
  name,
  unit: "a second",
  target: 1,
  measure: () => ({ rounds: Array.from({ length: 3 }, () => [turnsPerSecond(), WANTED_PER_SECOND]) }),
});

export const engines = [
  engine("ants-engine", antsTurnsPerSecond),
  engine("halite2-engine", haliteTurnsPerSecond),
];
