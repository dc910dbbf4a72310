export { buildBot, languageRefusal, languagesOf } from "./build.ts";
export { RefereeError } from "./errors.ts";
export { buildHouseBot } from "./house.ts";
export { isFatal, playGames, playMatch, upToFatal } from "./match.ts";
export type { Clock, Player } from "./player.ts";
export { gameSeed, matchSeed } from "./seeds.ts";
export { playTrial } from "./trial.ts";
export type * from "./types.ts";
