/**
 * Called for each of the catcher's moves. Answer with an empty cell for a bucket.
 * @param {import("../../../kit/field.ts").Field} field your own copy of the board
 */
export function takeTurn(field) {
  const [i, j] = field.findCat();
  const free = field.STEPS.filter((step) => field.isValidMove(step));
  const [di, dj] = free[Math.floor(Math.random() * free.length)];
  return [i + di, j + dj];
}
