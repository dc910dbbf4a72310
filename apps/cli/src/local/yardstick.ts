import { isDeepStrictEqual } from "node:util";
import { boardOrderOf, type Direction, type Game, termsOf } from "@hilltop/games";
import type { SeatRecord } from "@hilltop/match";

type Measure = "score" | "rank" | "tiebreak";

export interface Yardstick {
  measure: Measure;
  better: Direction;
  valuesOf(seats: readonly SeatRecord[]): number[];
}

/** What the game's leaderboard would tell two bots apart by. `matches` are theirs in turn, each by game. */
export function yardstickOf(game: Game, role: string, matches: readonly SeatRecord[][]): Yardstick {
  const by = (measure: Measure, better: Direction): Yardstick => ({
    measure,
    better,
    valuesOf: (seats) => seats.map((seat) => seat[measure] ?? 0),
  });
  if (termsOf(game, {}).ranking !== "mean") return by("rank", "lower");
  const { better, tiebreak } = boardOrderOf(game, role, {});
  const scores = matches.map(by("score", better).valuesOf);
  const isLevel = scores.every((own, index) => isDeepStrictEqual(own, scores[index ^ 1]));
  return tiebreak && isLevel ? by("tiebreak", tiebreak) : by("score", better);
}
