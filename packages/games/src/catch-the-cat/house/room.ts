import { type Cell, countExits, reach } from "./grid.ts";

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
    bonus += nearness * (countExits(cell) / 6) ** 3;
  }
  return area.length + bonus;
}
