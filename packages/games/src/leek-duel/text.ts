import { columnOf, rowOf } from "./board.ts";
import { allCells, RADIUS } from "./grid.ts";
import type { Scene } from "./scenes.ts";

const SIDE = 2 * RADIUS + 1;

/** The leeks are `A` and `B`, and obstacles `#`. In the latest turn, `o` was walked over and `*` was hit. */
export function makeChart(
  { leeks, steps }: Scene,
  obstacles: readonly number[],
  labels: readonly string[],
): string {
  const rows = Array.from({ length: SIDE }, () => Array<string>(SIDE).fill(" "));
  const mark = (cells: readonly number[], sign: string): void => {
    for (const cell of cells) (rows[rowOf(cell)] as string[])[columnOf(cell)] = sign;
  };
  mark(allCells(), ".");
  mark(obstacles, "#");
  for (const { move, from, area } of steps) {
    if (move[0] === "walk") mark([from, ...(move.slice(1) as number[])], "o");
    mark(area, "*");
  }
  const legend = leeks.map(({ cell, life, totalLife }, seat) => {
    mark([cell], "AB".charAt(seat));
    return `${"AB".charAt(seat)}: ${labels[seat]}, ${life} of ${totalLife} life`;
  });
  return [...rows.map((row) => row.join(" ").trimEnd()), ...legend].join("\n");
}
