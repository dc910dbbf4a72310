import type { Field, Pair } from "../../../kit/field.ts";

/** Called for each of the cat's moves, with your own copy of the board. Answer with a step to an empty cell. */
export function takeTurn(field: Field): Pair {
  const free = field.STEPS.filter((step) => field.isValidMove(step));
  return free[Math.floor(Math.random() * free.length)] as Pair;
}
