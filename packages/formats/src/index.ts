export * from "./advance.ts";
export { drawOf, finishedRounds } from "./bracket.ts";
export * from "./counted.ts";
export * from "./format.ts";
export * from "./memory-ledger.ts";
export * from "./registry.ts";
