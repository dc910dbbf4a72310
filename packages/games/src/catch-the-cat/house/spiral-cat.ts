import type { Field, Pair } from "../kit/field.ts";

// biome-ignore format: one line reads best
const headings: Pair[] = [[1, 0], [0, 1], [-1, 1], [-1, 0], [0, -1], [1, -1]];

let legLength = 1;
let stepsTaken = 0;

/** Walks ever longer legs, and turns left at the end of each or at a bucket. */
export function takeTurn(field: Field): Pair {
  if (stepsTaken === legLength) {
    legLength++;
    turnLeft();
  }
  while (!field.isValidMove(headings[0] as Pair)) turnLeft();
  stepsTaken++;
  return headings[0] as Pair;
}

function turnLeft(): void {
  headings.push(headings.shift() as Pair);
  stepsTaken = 0;
}
