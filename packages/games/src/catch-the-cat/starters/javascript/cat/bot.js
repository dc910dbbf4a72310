/**
 * Called for each of the cat's moves. Answer with a step to an empty cell.
 * @param {import("../../../kit/field.ts").Field} field your own copy of the board
 */
export function takeTurn(field) {
  const free = field.STEPS.filter((step) => field.isValidMove(step));
  return free[Math.floor(Math.random() * free.length)];
}
