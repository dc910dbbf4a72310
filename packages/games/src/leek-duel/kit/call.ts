import type { Position } from "../fight.ts";
import type { Param } from "./params.ts";

/** What the kit knows. The active leek is the bot's own. */
export interface Knowledge extends Position {
  round: number;
  obstacles: number[];
}

/** A function of the API. Its arguments have the types of their `params`, but may name what isn't there. */
export interface Call {
  params: readonly Param[];
  operations: number | ((first: unknown, second: unknown) => number);
  answer(known: Knowledge, first: unknown, second: unknown, third: unknown): unknown;
}
