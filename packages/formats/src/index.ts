export * from "./advance.ts";
export type * from "./format.ts";
export * from "./registry.ts";
