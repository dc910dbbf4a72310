import type { Field, Pair } from "../kit/field.ts";
import { bestBucket } from "./choose.ts";
import { RINGS, ringValue } from "./rings.ts";

export function takeTurn(field: Field): Pair {
  return bestBucket(field, (cat) => ringValue(cat, 0.5), RINGS);
}
