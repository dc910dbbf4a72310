import * as fc from "fast-check";
import { expect, test } from "vitest";
import { coloursOf } from "./colours.ts";
import { resultOf, resultOfMatch, titleOf, winnersOf, withNames } from "./results.ts";

/** Seats named A, B and so on, each from its rank and its team. */
const seatsOf = (...places) =>
  places.map(([rank, team], index) => ({
    name: "ABCDEF"[index],
    role: "player",
    score: 9 - rank,
    rank,
    team,
  }));

test.each([
  [seatsOf([2], [1]), "B wins, with a score of 8."],
  [seatsOf([1], [1], [3]), "A and B share the win, with a score of 8."],
  [seatsOf([1, "red"], [1, "blue"], [1, "red"], [1, "blue"]), "It is a draw."],
  [seatsOf([1, "red"], [3, "blue"], [2, "red"], [4, "blue"]), "Team red wins: A and C."],
  [
    seatsOf([1, "red"], [2, "blue"], [4, "red"], [3, "blue"]),
    "No team is ahead with all its bots. A comes first, with a score of 8.",
  ],
  [seatsOf([1]), "The score is 8."],
])("a game's result is told in words: %#", (seats, words) => {
  expect(resultOf(seats)).toBe(words);
});

test("every winner has outranked every seat that isn't one", () => {
  const place = fc.tuple(fc.integer({ min: 1, max: 4 }), fc.constantFrom(null, 0, "red", "blue"));
  fc.assert(
    fc.property(fc.array(place, { minLength: 2, maxLength: 6 }), (places) => {
      const seats = seatsOf(...places);
      const winners = winnersOf(seats).seats.map((seat) => seats[seat]);
      for (const other of seats.filter((seat) => !winners.includes(seat)))
        expect(winners.filter(({ rank }) => rank >= other.rank)).toEqual([]);
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test("a match's result counts the games that each bot has won", () => {
  const seat = (name, ranks) => ({ name, role: "player", scores: ranks, ranks });
  expect(resultOfMatch([seat("A", [1, 1, 2]), seat("B", [2, 2, 1])])).toBe("A wins 2 of 3 games.");
  expect(resultOfMatch([seat("A", [1, 1]), seat("B", [1, 1])])).toBe("Every game is a draw.");
});

test("teams show in titles and colours, and a bot's name in a reason stays text", () => {
  const seats = seatsOf([1, "red"], [1, "blue"], [1, "red"], [1, "blue"]);
  expect([titleOf(seats), coloursOf(seats)]).toEqual([
    "A and C v B and D",
    ["seat4", "seat1", "seat4", "seat1"],
  ]);
  expect(withNames("{0} beats {1}, not {2}.", [{ name: "{1} $&" }, { name: "B" }])).toBe(
    "{1} $& beats B, not {2}.",
  );
});
