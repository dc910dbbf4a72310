export * from "./field.ts";
export * from "./fit.ts";
export * from "./matchmaking.ts";
export * from "./rankings.ts";
export * from "./ranks.ts";
export * from "./ratings.ts";
export * from "./statistics.ts";
export * from "./tally.ts";
