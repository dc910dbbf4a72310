export * from "./errors.ts";
export * from "./house.ts";
export * from "./random.ts";
export * from "./registry.ts";
export type * from "./types.ts";
export type * from "./drawing.ts";
export * from "./starters.ts";
