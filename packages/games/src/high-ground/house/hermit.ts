import type { View } from "../referee.ts";
import type { Move } from "../rules.ts";
import { headFor, heightOf } from "./terrain.ts";

export function takeTurn(view: View): Move {
  return headFor(view, (cell) => {
    const near = view.others.filter(({ x, y }) => Math.abs(x - cell.x) + Math.abs(y - cell.y) <= 2);
    const height = heightOf(view, cell);
    return height > view.nextTide ? height - near.length / 2 : -Infinity;
  });
}
