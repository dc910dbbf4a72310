import type { Field, Pair } from "../kit/field.ts";
import { anyOf } from "./choose.ts";
import { type Cell, exits, readGrid } from "./grid.ts";

let behind: Cell | undefined;

export function takeTurn(field: Field): Pair {
  const { cat } = readGrid(field);
  const ahead = behind && cat.neighbours[behind.neighbours.indexOf(cat)];
  const target = [ahead, behind].find((cell) => cell?.open) ?? anyOf(exits(cat));
  behind = cat;
  return target.at;
}
