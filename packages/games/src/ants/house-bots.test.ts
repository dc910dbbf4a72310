import { expect, test } from "vitest";
import { winRate } from "../testing.ts";
import { ants } from "./game.ts";

test.each([
  ["Forager", "Walker"],
  ["Raider", "Forager"],
])("%s beats %s in at least 70% of 50 games", async (stronger, weaker) => {
  expect(await winRate(ants, [stronger, weaker], 50)).toBeGreaterThanOrEqual(0.7);
});
