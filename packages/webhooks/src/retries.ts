const [SECOND, MINUTE, HOUR] = [1000, 60_000, 3_600_000];

/** The pause before each retry. Together they come to about three days. */
// biome-ignore format: one line reads best
const DELAYS_MS = [5 * SECOND, 30 * SECOND, 5 * MINUTE, 30 * MINUTE, 2 * HOUR, 5 * HOUR, 10 * HOUR, 14 * HOUR, 20 * HOUR, 24 * HOUR];

/** How long to wait after this many failed attempts, or undefined to give up. */
export function retryDelayMs(attempts: number, retryAfter?: string, now = Date.now()): number | undefined {
  const planned = DELAYS_MS[attempts - 1];
  if (planned === undefined || retryAfter === undefined) return planned;
  const asked = /^\d+$/.test(retryAfter) ? Number(retryAfter) * SECOND : Date.parse(retryAfter) - now;
  // An endpoint can slow us down, by up to a day, but can't hurry us.
  return Number.isNaN(asked) ? planned : Math.max(planned, Math.min(asked, 24 * HOUR));
}

/** Adds up to a fifth, so that deliveries which failed together aren't all retried together. */
export const withJitter = (delayMs: number): number => Math.round(delayMs * (1 + Math.random() / 5));
