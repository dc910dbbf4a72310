import { inspect, isDeepStrictEqual } from "node:util";
import { until } from "../stage.ts";

/** Far beyond any lease or retry: it only ends a run that is stuck. */
const PATIENCE_MS = 150_000;

export const PROMISES = {
  leaderboard: "the leaderboard is that of an undisturbed run",
  once: "each match counts once",
  submissions: "every acknowledged submission is present, once",
  blame: "no bot is blamed",
  deliveries: "every rank change is delivered",
  progress: "the contest goes on",
  survival: "no process ends unasked",
  drain: "SIGTERM drains",
  logs: "logs are JSON, and hold no secrets",
  inFlight: "each fault hits work in flight",
};

type Name = keyof typeof PROMISES;

const complaintOf = (promise: Name, detail: string) => `Broken promise: ${PROMISES[promise]}. ${detail}`;

export const broken = (promise: Name, detail: string): Error => new Error(complaintOf(promise, detail));

export function requireEqual(promise: Name, what: string, found: unknown, expected: unknown): void {
  if (isDeepStrictEqual(found, expected)) return;
  const [shown, wanted] = [found, expected].map((value) => inspect(value, { depth: 4, breakLength: 160 }));
  throw broken(promise, `${what}:\n${shown}\nExpected:\n${wanted}`);
}

export function eventually<Value>(
  promise: Name,
  what: string,
  probe: () => Value | Promise<Value>,
  pollMs = 40,
) {
  const complaint = complaintOf(promise, `Waited in vain for ${what}.`);
  return until(probe, { pollMs, patienceMs: PATIENCE_MS, complaint });
}
