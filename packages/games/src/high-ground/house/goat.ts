import type { View } from "../referee.ts";
import type { Move } from "../rules.ts";
import { climb } from "./terrain.ts";

export function takeTurn(view: View): Move {
  return climb(view);
}
