import type { Field, Pair } from "../../../kit/field.ts";

/** Called for each of the catcher's moves, with your own copy of the board. Answer with an empty cell. */
export function takeTurn(field: Field): Pair {
  const [i, j] = field.findCat();
  const free = field.STEPS.filter((step) => field.isValidMove(step));
  const [di, dj] = free[Math.floor(Math.random() * free.length)] as Pair;
  return [i + di, j + dj];
}
