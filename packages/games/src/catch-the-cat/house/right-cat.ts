import type { Field, Pair } from "../kit/field.ts";

// biome-ignore format: one line reads best
const RIGHTMOST_FIRST: Pair[] = [[1, 0], [0, 1], [1, -1], [-1, 1], [0, -1], [-1, 0]];

export function takeTurn(field: Field): Pair {
  return RIGHTMOST_FIRST.find((step) => field.isValidMove(step)) as Pair;
}
