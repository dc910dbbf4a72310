// OpenSkill's ratings, by the full Bradley–Terry model of Weng and Lin. That compares every pair of places, where OpenSkill's
// default can give a worse place more than a shared better one. A large ladder rates 300,000 games in each step, which the
// library takes seconds for, so the arithmetic is here, and a test holds it to the library's.
import { mean, Z_95 } from "./statistics.ts";

export interface Rating {
  mu: number;
  sigma: number;
}

/** Added to each bot's uncertainty before each game, so that no rating ever sets hard. */
const DRIFT = 0.25;
/** The variance of the gap between two performances in one game. */
const GAME_VARIANCE = 2 * (25 / 6) ** 2;
/** One game takes a variance down to no less than this share of itself. */
const LEAST_SHRINK = 0.0001;

/** One game's ranks, by seat. A version may have several seats. */
export type Placings = readonly { id: number; rank: number }[];

export const newRating = (): Rating => ({ mu: 25, sigma: 25 / 3 });

/** The ratings of different players after a game in which they had these ranks. */
export function rateTable(before: readonly Rating[], ranks: readonly number[]): Rating[] {
  const sigmas = before.map(({ sigma }) => Math.sqrt(sigma * sigma + DRIFT * DRIFT));
  // Summing in the library's order, best place first, keeps stored ratings the same to the last bit.
  const order = before.map((_, seat) => seat);
  if (order.length > 3) order.sort((a, b) => (ranks[a] as number) - (ranks[b] as number));
  return before.map(({ mu }, seat) => {
    const sigma = sigmas[seat] as number;
    const variance = sigma * sigma;
    let [gain, shrink] = [0, 0];
    for (const other of order) {
      if (other === seat) continue;
      const rivalSigma = sigmas[other] as number;
      const spread = Math.sqrt(variance + rivalSigma * rivalSigma + GAME_VARIANCE);
      const expected = 1 / (1 + Math.exp(((before[other] as Rating).mu - mu) / spread));
      const result = (1 + Math.sign((ranks[other] as number) - (ranks[seat] as number))) / 2;
      const step = variance / spread;
      gain += step * (result - expected);
      shrink += (((Math.sqrt(variance) / spread) * step) / spread) * expected * (1 - expected);
    }
    return { mu: mu + gain, sigma: sigma * Math.sqrt(Math.max(1 - shrink, LEAST_SHRINK)) };
  });
}

/** The ratings of the versions in one game, after it. One with several seats has the mean of their ranks. */
export function rateGame(ratings: ReadonlyMap<number, Rating>, placings: Placings): Map<number, Rating> {
  const seatsById = [...Map.groupBy(placings, ({ id }) => id)];
  const rated = rateTable(
    seatsById.map(([id]) => ratings.get(id) ?? newRating()),
    seatsById.map(([, seats]) => mean(seats.map(({ rank }) => rank))),
  );
  return new Map(seatsById.map(([id], index) => [id, rated[index] as Rating]));
}

export function interval95({ mu, sigma }: Rating): [number, number] {
  return [mu - Z_95 * sigma, mu + Z_95 * sigma];
}
