export function mean(samples: readonly number[]): number {
  return samples.reduce((sum, sample) => sum + sample, 0) / samples.length;
}

/** Of the samples' mean. One sample has no spread to measure, and gives 0. */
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

/** The chance that Student's t lies within ±`t`. For whole degrees of freedom that is a finite series. */
export function chanceWithin(t: number, degrees: number): number {
  const angle = Math.atan(t / Math.sqrt(degrees));
  const odd = degrees % 2 === 1;
  let series = 0;
  let term = odd ? Math.cos(angle) : 1;
  for (let power = odd ? 1 : 0; power <= degrees - 2; power += 2) {
    series += term;
    term *= (Math.cos(angle) ** 2 * (power + 1)) / (power + 2);
  }
  return odd ? (2 / Math.PI) * (angle + Math.sin(angle) * series) : Math.sin(angle) * series;
}

const criticalValues = new Map<number, number>();

/** The t within which 95% of the distribution lies. */
export function criticalT(degrees: number): number {
  const known = criticalValues.get(degrees);
  if (known !== undefined) return known;
  let [low, high] = [1, 13];
  while (high - low > 1e-9) {
    const middle = (low + high) / 2;
    if (chanceWithin(middle, degrees) < 0.95) low = middle;
    else high = middle;
  }
  criticalValues.set(degrees, high);
  return high;
}
