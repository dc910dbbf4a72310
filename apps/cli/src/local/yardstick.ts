import { isDeepStrictEqual } from "node:util";
import { formatOf } from "@hilltop/formats";
import { boardOrderOf, type Direction, type Game } from "@hilltop/games";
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
  if (formatOf(game).traits.judgesBy === "place") return by("rank", "lower");
  const { better, tiebreak } = boardOrderOf(game, role);
  const scores = matches.map(by("score", better).valuesOf);
  const isLevel = scores.every((own, index) => isDeepStrictEqual(own, scores[index ^ 1]));
  return tiebreak && isLevel ? by("tiebreak", tiebreak) : by("score", better);
}
