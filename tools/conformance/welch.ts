export interface Sample {
  games: number;
  mean: number;
  sd: number;
}

export function summarise(scores: readonly number[]): Sample {
  const games = scores.length;
  const mean = scores.reduce((sum, score) => sum + score, 0) / games;
  const squares = scores.reduce((sum, score) => sum + (score - mean) ** 2, 0);
  return { games, mean, sd: Math.sqrt(squares / (games - 1)) };
}

/** How many standard errors lie between two means, when the variances may differ. */
export function errorsApart(one: Sample, other: Sample): number {
  const gap = Math.abs(one.mean - other.mean);
  return gap === 0 ? 0 : gap / Math.sqrt(one.sd ** 2 / one.games + other.sd ** 2 / other.games);
}
