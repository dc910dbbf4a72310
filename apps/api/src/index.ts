export { buildApp, buildProbeApp } from "./app.ts";
export type { App, Context } from "./context.ts";
