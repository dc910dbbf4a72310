import { type Cell, reach } from "./grid.ts";

/** The share of its bonus that a cell keeps with each step that it is away. */
const FADE = 0.6;

/** The cat's area, and on top of that a bonus for each cell that is near and has many ways out. */
export function room(cat: Cell): number {
  const area = reach(cat);
  let bonus = 0;
  let nearness = 1;
  let distance = 0;
  for (const cell of area) {
    if (cell.distance > distance) nearness *= FADE;
    distance = cell.distance;
    let ways = 0;
    for (const next of cell.neighbours) if (next.open) ways++;
    bonus += nearness * (ways / 6) ** 3;
  }
  return area.length + bonus;
}
