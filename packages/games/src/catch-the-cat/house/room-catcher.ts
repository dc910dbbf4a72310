import type { Field, Pair } from "../kit/field.ts";
import { bestBucket } from "./choose.ts";
import { room } from "./room.ts";

/** Buckets further from the cat cost time to try, and catch it no sooner. */
const RANGE = 3;

export function takeTurn(field: Field): Pair {
  return bestBucket(field, room, RANGE);
}
