// A lane is a queue. A worker listens only to the lanes whose work it can do.
import type { Language, LanguageId } from "@hilltop/contract";

/** Every worker has these. */
export const [SANDBOX_LANE, REVISION_LANE, WEBHOOK_LANE] = ["sandbox", "revisions", "webhooks"] as const;

/** The languages that need something installed: to build, and for Java to play as well. */
export const TOOLCHAIN_LANGUAGES: readonly LanguageId[] = ["java", "c", "cpp", "rust"];

export function buildLane(language: LanguageId): string {
  return TOOLCHAIN_LANGUAGES.includes(language) ? `${SANDBOX_LANE}-${language}` : SANDBOX_LANE;
}

export function matchLane(languages: readonly LanguageId[]): string {
  return languages.includes("java") ? buildLane("java") : SANDBOX_LANE;
}

/** The lanes of builds and matches that a worker with these languages serves. */
export function sandboxLanes(languages: readonly Language[]): string[] {
  return [...new Set(languages.filter(({ available }) => available).map(({ id }) => buildLane(id)))];
}
