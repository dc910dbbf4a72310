import * as fc from "fast-check";
import { rate } from "openskill";
import { bradleyTerryFull } from "openskill/models";
import { expect, test } from "vitest";
import { rateTable } from "./ratings.ts";

test("ratings are OpenSkill's, to the last bit", () => {
  const between = (min, max) => fc.double({ min, max, noNaN: true });
  const seat = fc.record({
    mu: between(-20, 80),
    sigma: between(0.5, 9),
    rank: fc.integer({ min: 1, max: 5 }),
  });
  const holds = (seats) => {
    const [before, rank] = [seats.map(({ mu, sigma }) => ({ mu, sigma })), seats.map((each) => each.rank)];
    const theirs = rate(
      before.map((own) => [own]),
      { rank, tau: 0.25, model: bradleyTerryFull },
    );
    expect(rateTable(before, rank)).toEqual(theirs.flat());
  };
  fc.assert(fc.property(fc.array(seat, { minLength: 2, maxLength: 10 }), holds), { seed: 1 });
});
