export * from "./addresses.ts";
export * from "./chat.ts";
export * from "./retries.ts";
export * from "./send.ts";
