import { type Cell, countExits, exits, withBucket } from "./grid.ts";
import { gateways, territory } from "./territory.ts";

interface Plan {
  bucket?: Cell;
  /** The territory that the cat is left with. Below zero it is caught, and the lower the sooner. */
  worth: number;
}

/**
 * The catcher's best bucket, by an alpha-beta search. `widths` says how many cells to try for each bucket in turn.
 * A line is dropped once its worth is known to lie outside `floor` to `ceiling`.
 */
export function bestPlan(cat: Cell, widths: readonly number[], floor = -Infinity, ceiling = Infinity): Plan {
  const [width, ...later] = widths;
  if (width === undefined) return { worth: territory(cat) };
  let best: Plan = { worth: ceiling };
  for (const bucket of gateways(cat, width)) {
    const worth = withBucket(bucket, () => bestEscape(cat, later, floor, best.worth));
    if (worth < best.worth) best = { bucket, worth };
    if (worth <= floor) break;
  }
  return best;
}

function bestEscape(cat: Cell, widths: readonly number[], floor: number, ceiling: number): number {
  const caughtNow = -1 - widths.length;
  let best = Math.max(floor, caughtNow);
  // The widest exit is most often the best, and so cuts the search short.
  for (const step of exits(cat).sort((a, b) => countExits(b) - countExits(a))) {
    if (best >= ceiling) break;
    best = Math.max(best, bestPlan(step, widths, best, ceiling).worth);
  }
  return best;
}
