import { makeRandom } from "@hilltop/games/random";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { drawTables } from "./tables.ts";

test("tables seat no bot twice, and give all their share to within one match", () => {
  const sizes = fc.record({
    seats: fc.integer({ min: 2, max: 128 }),
    more: fc.integer({ min: 0, max: 40 }),
    share: fc.integer({ min: 1, max: 5 }),
  });
  const holds = ({ seats, more, share }) => {
    const field = Array.from({ length: seats + more }, (_, id) => ({ id, role: "player" }));
    const tables = drawTables(field, Array(seats).fill("player"), share, makeRandom("tables"));
    for (const table of tables) expect(new Set(table).size).toBe(seats);
    const counts = field.map((bot) => tables.filter((table) => table.includes(bot)).length);
    expect(Math.min(...counts)).toBe(share);
    expect(Math.max(...counts)).toBeLessThanOrEqual(share + 1);
  };
  fc.assert(fc.property(sizes, holds), { seed: 1, numRuns: 50 });
});
