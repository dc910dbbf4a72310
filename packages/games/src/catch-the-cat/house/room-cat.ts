import type { Field, Pair } from "../kit/field.ts";
import { bestStep } from "./choose.ts";
import { room } from "./room.ts";

export function takeTurn(field: Field): Pair {
  return bestStep(field, room);
}
