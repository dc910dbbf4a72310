export { createArena } from "./actions/arenas.ts";
export { applyIn } from "./actions/contest.ts";
export { submit } from "./actions/submissions.ts";
export { buildApp, buildProbeApp } from "./app.ts";
export type { App, Context } from "./context.ts";
export { isOpenToOthers, warningsFor } from "./warnings.ts";
