import { expect, test } from "vitest";
import { rank, rankChanges } from "./ranks.ts";

const bot = (name, score, tiebreak = null) => ({ botId: name, name, score, tiebreak });
const places = (items, order) => rank(items, order).map((item) => `${item.rank}${item.name}`);

test("equal scores share a rank", () => {
  const items = [bot("d", 9), bot("c", 5), bot("b", 5), bot("a", 1)];
  expect(places(items, { better: "lower" })).toEqual(["1a", "2b", "2c", "4d"]);
  expect(places(items, { better: "higher" })).toEqual(["1d", "2b", "2c", "4a"]);
});

test("a tie-break parts equal scores only", () => {
  const items = [bot("a", 5, 30), bot("b", 5, 20), bot("c", 4, 1)];
  expect(places(items, { better: "higher", tiebreak: "lower" })).toEqual(["1b", "2a", "3c"]);
});

test("changes list who entered, moved and left", () => {
  const before = rank([bot("stays", 1), bot("sinks", 3), bot("leaves", 4)], { better: "lower" });
  const after = rank([bot("stays", 0), bot("enters", 2), bot("sinks", 3)], { better: "lower" });
  expect(rankChanges(before, after).map(({ name, from, to }) => [name, from, to])).toEqual([
    ["enters", null, 2],
    ["sinks", 2, 3],
    ["leaves", 3, null],
  ]);
});
