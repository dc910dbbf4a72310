// Each version plays alone, on the same seeds. That is a round robin with one seat.
import type { Format } from "./format.ts";
import { roundRobin } from "./round-robin.ts";

export const solo: Format = {
  ...roundRobin,
  id: "solo",
  traits: { ...roundRobin.traits, hasOpponents: false, hasGrid: false },
  rankings: ["mean"],
  usual: { ...roundRobin.usual, seats: (roles) => roles },
  objection: (seats) => (seats.length === 1 ? null : "A solo game has one seat."),
};
