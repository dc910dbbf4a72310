import type { Field, Pair } from "../kit/field.ts";
import { bestStep } from "./choose.ts";
import { countWalks } from "./walks.ts";

export function takeTurn(field: Field): Pair {
  return bestStep(field, (cell) => countWalks(cell, 3));
}
