import type { View } from "../referee.ts";
import type { Move } from "../rules.ts";
import { climb, isTaken, stepsFrom } from "./terrain.ts";

export function takeTurn(view: View): Move {
  const move = climb(view);
  return move === "stay" && stepsFrom(view.me).some(({ to }) => isTaken(view, to)) ? "brace" : move;
}
