import { makeRandom } from "@hilltop/games";
import { bookDoubtful } from "@hilltop/ranking";
import { expect, test } from "vitest";
import { isWithinNoise } from "./idle.ts";

const board = (scores) =>
  Object.entries(scores).map(([botId, score]) => ({ botId, score, ci95: [score - 2, score + 2] }));

test.each([
  [{ b: 26, a: 25, c: 10 }, true],
  [{ b: 30, a: 25, c: 10 }, false],
  [{ a: 26, c: 25, b: 20 }, false],
  [{ a: 26, b: 25 }, false],
])("after a, b and c were announced, whether %o is within the noise is %s", (latest, expected) => {
  expect(isWithinNoise(board({ a: 26, b: 25, c: 10 }), board(latest))).toBe(expected);
});

test("idle games go to the neighbours whose order is least certain", () => {
  const climbers = [40, 30, 29, 15].map((mu, id) => ({ id, rating: { mu, sigma: 2 }, seatings: [] }));
  const tables = bookDoubtful(climbers, 2, 100, makeRandom("idle")).map(({ versionIds }) =>
    versionIds.join(),
  );
  expect(Object.keys(Object.groupBy(tables, String)).sort()).toEqual(["1,2", "2,1"]);
});
