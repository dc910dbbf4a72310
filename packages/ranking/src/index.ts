export * from "./field.ts";
export * from "./ladder.ts";
export type { Booking } from "./matchmaking.ts";
export * from "./pairings.ts";
export * from "./ranks.ts";
export * from "./statistics.ts";
export * from "./tally.ts";
