import { type Rating, rate, rating } from "openskill";
import { bradleyTerryFull } from "openskill/models";
import { mean, Z_95 } from "./statistics.ts";

export type { Rating };

/** Added to each bot's uncertainty before each game, so that no rating ever sets hard. */
const DRIFT = 0.25;

/** One game's ranks, by seat. A version may have several seats. */
export type Placings = readonly { id: number; rank: number }[];

export const newRating = (): Rating => rating();

/**
 * The ratings of the versions in one game, after it. The model compares every pair of places, because the library's
 * default can give a worse place more than a shared better one.
 */
export function rateGame(ratings: ReadonlyMap<number, Rating>, placings: Placings): Map<number, Rating> {
  const seatsById = [...Map.groupBy(placings, ({ id }) => id)];
  const rated = rate(
    seatsById.map(([id]) => [ratings.get(id) ?? newRating()]),
    {
      rank: seatsById.map(([, seats]) => mean(seats.map(({ rank }) => rank))),
      tau: DRIFT,
      model: bradleyTerryFull,
    },
  );
  return new Map(seatsById.map(([id], index) => [id, rated[index]?.[0] as Rating]));
}

export function interval95({ mu, sigma }: Rating): [number, number] {
  return [mu - Z_95 * sigma, mu + Z_95 * sigma];
}
