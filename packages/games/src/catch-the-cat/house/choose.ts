import type { Field, Pair } from "../kit/field.ts";
import { type Cell, exits, reach, readGrid, withBucket } from "./grid.ts";

/** How good a cell is for the cat to stand on. */
export type Judge = (cat: Cell) => number;

export function anyOf<Item>(items: readonly Item[]): Item {
  return items[Math.floor(Math.random() * items.length)] as Item;
}

/** The item with the highest score. Chance settles ties, so that no rival can learn one line by heart. */
export function bestOf<Item>(items: readonly Item[], score: (item: Item) => number): Item {
  const scores = items.map(score);
  const best = Math.max(...scores);
  return anyOf(items.filter((_, index) => scores[index] === best));
}

/** The cat's step to the cell that the judge likes best. */
export function bestStep(field: Field, judge: Judge): Pair {
  const { cat } = readGrid(field);
  return field.STEPS[cat.neighbours.indexOf(bestOf(exits(cat), judge))] as Pair;
}

/** Tries a bucket on each cell within `range` steps of the cat, and answers the one that is worst for it. */
export function bestBucket(field: Field, judge: Judge, range: number): Pair {
  const { cat } = readGrid(field);
  const candidates = reach(cat, range).slice(1);
  return bestOf(candidates, (cell) => -withBucket(cell, () => judge(cat))).at;
}
