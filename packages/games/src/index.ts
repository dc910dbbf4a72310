export type * from "./drawing.ts";
export * from "./errors.ts";
export * from "./house.ts";
export * from "./limits.ts";
export * from "./random.ts";
export * from "./registry.ts";
export * from "./starters.ts";
export type * from "./types.ts";
