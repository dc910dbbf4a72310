import type { Field, Pair } from "../kit/field.ts";

export function takeTurn(field: Field): Pair {
  const i = field.field.findIndex((column) => column.includes(field.EMPTY));
  return [i, (field[i] as number[]).indexOf(field.EMPTY)];
}
