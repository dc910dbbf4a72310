export { buildBot, languageRefusal, languagesOf } from "./build.ts";
export { RefereeError } from "./errors.ts";
export { buildHouseBot } from "./house.ts";
export { endsMatch, gamesThatCount, playGames, playMatch } from "./match.ts";
export type { Clock, Player } from "./player.ts";
export { type Prepared, prepareBot, runtimeRefusal, type Verdict, variantsFor } from "./prepare.ts";
export { gameSeed, matchSeed, trySeed } from "./seeds.ts";
export { playTrial, UNRANKED_BUDGET_MS, verdictOf } from "./trial.ts";
export type * from "./types.ts";
