import type { Field, Pair } from "../kit/field.ts";
import { type Cell, exits, reach, readGrid, withBucket } from "./grid.ts";
import { meanSurvival } from "./playouts.ts";
import { bestPlan } from "./search.ts";

const PLAYOUTS_PER_STEP = 80;
/** Playouts end long before a large area is used up, so each of its cells counts as this much of a bucket. */
const CELL_WORTH = 0.8;
/** The catcher of the playouts lays no traps, so a short search looks for those. */
const TRAP_WIDTHS = [4, 3];
/** With less territory than this the cat is in danger, and each missing cell costs `TRAP_COST` buckets. */
const SAFE_TERRITORY = 20;
const TRAP_COST = 0.25;

/** The area that the cat keeps, whichever exit the catcher blocks next. */
function safeArea(cat: Cell): number {
  return Math.min(...exits(cat).map((exit) => withBucket(exit, () => reach(cat).length)));
}

function danger(cat: Cell): number {
  return SAFE_TERRITORY - bestPlan(cat, TRAP_WIDTHS, -Infinity, SAFE_TERRITORY).worth;
}

export function takeTurn(field: Field): Pair {
  const { cat } = readGrid(field);
  const area = reach(cat);
  const steps = exits(cat);
  const worths = steps.map(
    (step) =>
      meanSurvival(step, area, PLAYOUTS_PER_STEP) + CELL_WORTH * safeArea(step) - TRAP_COST * danger(step),
  );
  const best = steps[worths.indexOf(Math.max(...worths))] as Cell;
  return field.STEPS[cat.neighbours.indexOf(best)] as Pair;
}
