import type { Field, Pair } from "../kit/field.ts";
import { type Cell, readGrid } from "./grid.ts";
import { bestPlan } from "./search.ts";

/** How many cells are tried for this bucket, and for the next. Deeper searches catch the cat no sooner. */
const WIDTHS = [20, 6];

export function takeTurn(field: Field): Pair {
  const { bucket } = bestPlan(readGrid(field).cat, WIDTHS);
  return (bucket as Cell).at;
}
