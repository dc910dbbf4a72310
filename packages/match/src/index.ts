export { buildBot } from "./build.ts";
export { RefereeError } from "./errors.ts";
export { buildHouseBot } from "./house.ts";
export { isFatal, playGames, playMatch } from "./match.ts";
export { gameSeed, matchSeed } from "./seeds.ts";
export { playTrial } from "./trial.ts";
export type * from "./types.ts";
export { cpuMsOf, HEAVY_GAME_MS } from "./wave.ts";
