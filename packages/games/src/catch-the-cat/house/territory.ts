import { type Cell, countExits, reach } from "./grid.ts";

const HORIZON = 5;
/** The share of a cell's claim that passes to each cell beyond it. One way in is doubtful, and two are safe. */
const CARRY = 0.72;

/** The cells near the cat, with its claim to each in `value`: from 0 to 1, how surely it can get there. */
function claimCells(cat: Cell): Cell[] {
  const near = reach(cat, HORIZON);
  for (const cell of near) cell.value = 0;
  cat.value = 1;
  for (const cell of near) {
    for (const next of cell.neighbours) {
      if (next.distance <= cell.distance) continue;
      next.value += CARRY * cell.value;
      if (next.value > 1) next.value = 1;
    }
  }
  return near;
}

/** The ground that the cat can count on. A cell among buckets is worth less than one in the open. */
export function territory(cat: Cell): number {
  let total = 0;
  for (const cell of claimCells(cat)) {
    const openness = countExits(cell) / 6;
    total += cell.value * openness * openness;
  }
  return total;
}

/** The cells through which most of the cat's territory is reached, the busiest first. */
export function gateways(cat: Cell, count: number): Cell[] {
  const traffic: { cell: Cell; load: number }[] = [];
  // From the horizon inward, each `value` turns from the claim to a cell into the ground behind it.
  for (const cell of claimCells(cat).slice(1).reverse()) {
    let behind = 1;
    for (const next of cell.neighbours) if (next.distance > cell.distance) behind += CARRY * next.value;
    traffic.push({ cell, load: cell.value * behind });
    cell.value = behind;
  }
  traffic.sort((a, b) => b.load - a.load);
  return traffic.slice(0, count).map(({ cell }) => cell);
}
