import type { View } from "../referee.ts";
import type { Move } from "../rules.ts";
import { climb, heightOf, stepsFrom } from "./terrain.ts";

export function takeTurn(view: View): Move {
  const safe = stepsFrom(view.me).filter(({ to }) => heightOf(view, to) > view.nextTide + 1);
  return safe[Math.floor(Math.random() * safe.length)]?.step ?? climb(view);
}
