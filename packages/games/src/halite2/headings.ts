// Math.sin and Math.cos may differ in the last bit between JavaScript engines, and a browser has to play a replay
// exactly as the server did. The four operations of arithmetic are the same everywhere.
import type { Point } from "./world.ts";

/** Enough for a double, up to a right angle. */
const TERMS = 12;

/** Taylor's series, for 0 to 90 degrees. */
function sine(degrees: number): number {
  if (degrees === 90) return 1;
  const angle = (degrees * Math.PI) / 180;
  let sum = 1;
  for (let n = 2 * TERMS; n > 0; n -= 2) sum = 1 - (sum * angle * angle) / (n * (n + 1));
  return angle * sum;
}

const HEADINGS = Array.from({ length: 360 }, (_, degrees): Point => {
  let [x, y] = [sine(90 - (degrees % 90)), sine(degrees % 90)];
  for (let turned = 90; turned <= degrees; turned += 90) [x, y] = [-y, x];
  return { x, y };
});

/** Any whole number of degrees, as one from 0 to 359. */
export const wrapDegrees = (degrees: number): number => ((degrees % 360) + 360) % 360;

/** The unit vector at a whole number of degrees. */
export const headingOf = (degrees: number): Point => HEADINGS[wrapDegrees(degrees)] as Point;
