import type { Direction, Order, View } from "../kit/view.ts";

export function takeTurn({ ants }: View): Order[] {
  return ants
    .filter(([, , owner]) => owner === 0)
    .map(([row, col]) => [row, col, "nesw".charAt(Math.floor(4 * Math.random())) as Direction]);
}
