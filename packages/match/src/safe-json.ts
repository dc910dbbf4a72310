import type { Json } from "@hilltop/games";
import { safeText } from "@hilltop/sandbox";

const REASON_CHARS = 500;

/** A copy that Postgres takes as `jsonb`. Referees may write a bot's own strings into a replay. */
export function safeJson(value: Json): Json {
  if (typeof value === "string") return safeText(value);
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map(safeJson);
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [safeText(key), safeJson(item)]));
}

/** Why a referee refused an answer. It may quote the bot. */
export const reasonOf = (refusal: Error): string => safeText(refusal.message, REASON_CHARS);
