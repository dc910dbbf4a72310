import { expect, test } from "vitest";
import { paintOf, seatColour } from "./colours.ts";

test("each of 128 seats has a colour of its own, and the same one in a drawing", () => {
  const seats = [...Array(128).keys()];
  const colours = seats.map(seatColour);
  expect(new Set(colours).size).toBe(128);
  expect(seats.map((seat) => paintOf(`seat${seat}`))).toEqual(colours);
});
