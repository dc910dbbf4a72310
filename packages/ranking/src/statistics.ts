import jStat from "jstat";

export function mean(samples: readonly number[]): number {
  return samples.reduce((sum, sample) => sum + sample, 0) / samples.length;
}

/** The standard error of the samples' mean. One sample has no spread to measure, and gives 0. */
export function standardError(samples: readonly number[]): number {
  if (samples.length < 2) return 0;
  const centre = mean(samples);
  const squares = samples.reduce((sum, sample) => sum + (sample - centre) ** 2, 0);
  return Math.sqrt(squares / (samples.length - 1) / samples.length);
}

/** Half the width of the 95% interval round the samples' mean. */
export function confidenceMargin(samples: readonly number[]): number {
  const error = standardError(samples);
  return error === 0 ? 0 : error * criticalT(samples.length - 1);
}

/** The chance that Student's t lies within ±`t`. */
export function chanceWithin(t: number, degrees: number): number {
  return t === Infinity ? 1 : 2 * jStat.studentt.cdf(t, degrees) - 1;
}

/** The t within which 95% of the distribution lies. */
export function criticalT(degrees: number): number {
  return jStat.studentt.inv(0.975, degrees);
}
