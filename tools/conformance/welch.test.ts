import { expect, test } from "vitest";
import { errorsApart, summarise } from "./welch.ts";

test("summarises a sample", () => {
  expect(summarise([1, 3, 5])).toEqual({ games: 3, mean: 3, sd: 2 });
});

test.each([
  [{ games: 4, mean: 10, sd: 6 }, { games: 25, mean: 20, sd: 20 }, 2],
  [{ games: 4, mean: 10, sd: 0 }, { games: 9, mean: 10, sd: 0 }, 0],
  [{ games: 4, mean: 10, sd: 0 }, { games: 9, mean: 11, sd: 0 }, Number.POSITIVE_INFINITY],
])("%j and %j are %d standard errors apart", (one, other, errors) => {
  expect(errorsApart(one, other)).toBe(errors);
});
