export async function millisOf(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] as number;
}

/** The median of each measure. They take turns, so that a change in the machine's load meets them alike. */
export async function inTurns<Measures extends (() => Promise<number>)[]>(
  rounds: number,
  ...measures: Measures
): Promise<{ [Index in keyof Measures]: number }> {
  const samples = measures.map((): number[] => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, measure] of measures.entries()) samples[index]?.push(await measure());
  }
  return samples.map(median) as { [Index in keyof Measures]: number };
}

export const seconds = (millis: number): string => `${(millis / 1000).toFixed(2)} s`;
