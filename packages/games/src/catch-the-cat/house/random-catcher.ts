import type { Field, Pair } from "../kit/field.ts";

export function takeTurn(field: Field): Pair {
  const anyCoordinate = (): number => Math.floor(Math.random() * field.SIZE);
  for (;;) {
    const cell: Pair = [anyCoordinate(), anyCoordinate()];
    if (field.isValidPosition(cell)) return cell;
  }
}
