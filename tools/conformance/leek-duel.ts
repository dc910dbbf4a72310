// Matches the grid and the line of sight against tables that the original's routines computed.
import { allCells, CELLS, cellAt, isCell, makeTerrain, xOf, yOf } from "@hilltop/games/leek-duel/grid";
import { hasSight } from "@hilltop/games/leek-duel/sight";
import { z } from "zod";
import { recordingCases, requireSame } from "./recordings.ts";
import type { FindCases } from "./types.ts";

const Sight = z
  .record(
    z.string().refine((key) => isCell(Number(key))),
    z.string().length(CELLS),
  )
  .refine((rows) => Object.keys(rows).length > 0, "It has no source cell.");

const Tables = z.object({
  xy: z.array(z.tuple([z.int(), z.int()])),
  maps: z.array(z.object({ obstacles: z.array(z.int().refine(isCell)), sight: Sight })).min(1),
});

export const leekDuelCases: FindCases = (folder) => recordingCases(folder, Tables, checkTables);

function checkTables({ xy, maps }: z.output<typeof Tables>): void {
  const cells = allCells();
  requireSame(
    "xy",
    cells.map((cell) => [xOf(cell), yOf(cell)]),
    xy,
  );
  requireSame(
    "the id of xy",
    xy.map(([x, y]) => cellAt(x, y)),
    cells,
  );
  for (const [index, { obstacles, sight }] of maps.entries()) {
    const terrain = makeTerrain(obstacles);
    for (const [source, row] of Object.entries(sight)) {
      const ours = cells.map((cell) => (hasSight(terrain, Number(source), cell, []) ? "1" : "0"));
      requireSame(`maps.${index}.sight.${source}`, ours, [...row]);
    }
  }
}
