import { expect, test } from "vitest";
import { Grid } from "./grid.ts";
import { Vision } from "./vision.ts";

test.each([
  [1, 2, 77],
  [6, 7, 77],
  [9, 32, 0],
  [70, 101, 1000],
])(
  "on %i x %i with a squared radius of %i, an ant sees its disc, and finds it once",
  (rows, cols, radius2) => {
    const grid = new Grid(rows, cols);
    const gap = (a, b, size) => Math.min(Math.abs(a - b), size - Math.abs(a - b));
    const all = [...Array(grid.size).keys()];
    for (const ant of [0, cols - 1, grid.size >> 1, grid.size - 1]) {
      const disc = all.filter(
        (square) =>
          gap(grid.rowOf(square), grid.rowOf(ant), rows) ** 2 + gap(square % cols, ant % cols, cols) ** 2 <=
          radius2,
      );
      const vision = new Vision(grid, grid.disc(radius2));
      expect([vision.lookFrom([ant]), vision.lookFrom([ant])]).toEqual([disc, []]);
      expect(all.filter((square) => vision.sees(square))).toEqual(disc);
    }
  },
);
