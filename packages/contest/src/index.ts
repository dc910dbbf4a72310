// A contest's rules: who owns a bot, which version counts, what a freeze hides and when a board is final. Nothing here knows a
// database or reads a clock. The API and the worker load a `ContestState`, ask `decide` about an event, and store what it says.
export { holdsRounds } from "./brackets.ts";
export { type Source, settingsAfter } from "./carry-over.ts";
export * from "./challenges.ts";
export * from "./consequences.ts";
export * from "./decide.ts";
export * from "./grades.ts";
export { type Holder, holderOf, owns, placeOf, takesNames } from "./people.ts";
export * from "./phases.ts";
export type { Desk } from "./revision/field.ts";
export * from "./revision/records.ts";
export * from "./revision/revise.ts";
export * from "./seen.ts";
export { newArena, settingsOf } from "./settings.ts";
export type * from "./state.ts";
export { clockOf, hasOtherPrices, nextPlayOf } from "./tournaments.ts";
