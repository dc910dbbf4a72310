export const RANKINGS = ["mean", "wins", "beaten", "rating", "place"] as const;

/**
 * The figure that orders a leaderboard: the mean score, the share of first places, the mean number of opponents outranked,
 * a rating, or the place in a bracket. All but the first follow from the games' places alone.
 */
export type Ranking = (typeof RANKINGS)[number];

/** One seat's result in one game. */
export interface Result {
  score: number;
  /** Its part of the first place, which a tie splits. */
  win: number;
  /** The seats that it outranked, and half of those that it tied with. */
  beaten: number;
  tiebreak: number;
  /** The lowest and the highest score at its table, and the number of its opponents. They say how far a result could differ. */
  lowest: number;
  highest: number;
  opponents: number;
  /** 1 if chance had a say in the game, and otherwise 0. */
  chance: number;
}

/** One seat's results in one match. Each list is by game. */
export interface SeatScores {
  scores: readonly number[];
  ranks: readonly number[];
  tiebreaks: readonly number[] | null;
  /** The number of games with a fault, and of those for which the game gives no score. */
  faults?: number | null;
  forfeits?: number;
  /** Whether no seed could have given other games. */
  isCertain?: boolean;
}

/** What each game gave `own`, which is one of the seats of `table`. */
export function resultsOf(own: SeatScores, table: readonly SeatScores[]): Result[] {
  return own.scores.map((score, game) => {
    const rank = own.ranks[game] as number;
    let [ahead, level, lowest, highest] = [0, 0, score, score];
    for (const { ranks, scores } of table) {
      lowest = Math.min(lowest, scores[game] as number);
      highest = Math.max(highest, scores[game] as number);
      ahead += Number((ranks[game] as number) < rank);
      level += Number(ranks[game] === rank);
    }
    return {
      score,
      win: ahead === 0 ? 1 / level : 0,
      beaten: table.length - ahead - level + (level - 1) / 2,
      tiebreak: own.tiebreaks?.[game] ?? 0,
      ...{ lowest, highest, opponents: table.length - 1, chance: Number(!own.isCertain) },
    };
  });
}
