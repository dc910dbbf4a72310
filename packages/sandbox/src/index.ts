export { type Bot, BotProcess } from "./bot-process.ts";
export { build, checkLanguages } from "./build.ts";
export { SandboxError } from "./errors.ts";
export { BotPool } from "./pool.ts";
export { jailStatus } from "./process/jail.ts";
export { safeText } from "./text.ts";
export { openTracks } from "./tracks.ts";
export type * from "./types.ts";
