import type { View } from "../referee.ts";
import type { Move } from "../rules.ts";
import { drowningShove, headFor, heightOf, isTaken } from "./terrain.ts";

export function takeTurn(view: View): Move {
  return (
    drowningShove(view) ?? headFor(view, (cell) => heightOf(view, cell) + (isTaken(view, cell) ? 1.5 : 0))
  );
}
