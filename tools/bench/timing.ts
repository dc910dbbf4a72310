import type { Measure, Round } from "./types.ts";

export async function millisOf(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] as number;
}

/** A machine's speed drifts within seconds, so each round is judged against its own baseline. */
export async function inTurns(
  count: number,
  ours: () => Promise<number>,
  baseline: () => Promise<number>,
): Promise<Measure> {
  const rounds: Round[] = [];
  while (rounds.length < count) rounds.push([await ours(), await baseline()]);
  return { rounds };
}

export const seconds = (millis: number): string => `${(millis / 1000).toFixed(2)} s`;
