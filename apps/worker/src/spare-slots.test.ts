import { playMatch } from "@hilltop/match";
import { botOf, DROP, game, STEP, settings } from "@hilltop/match/testing";
import { expect, test, vi } from "vitest";
import { Slots } from "./slots.ts";
import { playWithSpareSlots } from "./spare-slots.ts";

const THINK = "if (turn === 1) for (const end = Date.now() + 100; Date.now() < end; );";
const outline = (games) => games.map(({ number, seed, replay }) => [number, seed, replay]);

test.each([
  ["a whole match", "", 8],
  // With this seed, the cat's first draw starts with a 7 in game 4, and in none before it.
  ["a match up to its fatal fault", "if (turn === 1 && Math.floor(10 * Math.random()) === 7) throw 1;", 4],
])("spare slots help with %s, and change no game", async (_, deed, length) => {
  const programs = [await botOf(`${THINK} ${deed} ${STEP}`), await botOf(DROP)];
  const match = { game, programs, settings: { ...settings, gamesPerMatch: 8 }, seed: "s" };
  const slots = new Slots(2);
  const use = vi.spyOn(slots, "use");

  const games = await Array.fromAsync(playWithSpareSlots(slots, match));
  expect(games).toHaveLength(length);
  expect(outline(games)).toEqual(outline(await playMatch(match)));
  expect(use).toHaveBeenCalled();
  expect(slots.hasSpare).toBe(true);
});
