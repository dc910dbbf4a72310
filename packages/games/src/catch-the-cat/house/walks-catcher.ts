import type { Field, Pair } from "../kit/field.ts";
import { readGrid } from "./grid.ts";
import { widestExit } from "./walks.ts";

export function takeTurn(field: Field): Pair {
  return widestExit(readGrid(field).cat).at;
}
