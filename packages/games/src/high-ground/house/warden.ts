import type { View } from "../referee.ts";
import type { Move } from "../rules.ts";
import { climb, drowningShove, heightOf, isDry, isTaken, stepsFrom } from "./terrain.ts";

export function takeTurn(view: View): Move {
  const move = drowningShove(view) ?? climb(view);
  const isAtEdge = stepsFrom(view.me).some(({ to, behind }) => isTaken(view, behind) && !isDry(view, to));
  return isAtEdge && move === "stay" && heightOf(view, view.me) > view.tide ? "brace" : move;
}
