import type { Field, Pair } from "../kit/field.ts";

export function takeTurn(field: Field): Pair {
  const steps = field.STEPS.filter((step) => field.isValidMove(step));
  return steps[Math.floor(Math.random() * steps.length)] as Pair;
}
