import type { Field, Pair } from "../kit/field.ts";
import { bestStep } from "./choose.ts";
import { ringValue } from "./rings.ts";

export function takeTurn(field: Field): Pair {
  return bestStep(field, (cell) => ringValue(cell, 0.25));
}
