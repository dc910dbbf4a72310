import { confidenceMargin } from "./statistics.ts";

/** Sums are whole millionths, so that adding and removing matches in any order gives the very same numbers. */
const UNIT = 1_000_000;

/** A version's results against the other members. */
export interface Tally {
  matches: number;
  /** By game number. */
  scoreSums: number[];
  tiebreakSum: number;
  faults: number;
  forfeits: number;
}

/** One seat's results in one match, by game number. */
export interface SeatScores {
  scores: readonly number[];
  tiebreaks: readonly number[] | null;
  /** The games with a fault, and those of them for which the game gives no score. */
  faults?: number | null;
  forfeits?: number;
}

export interface Summary {
  score: number;
  ci95: [number, number];
  total: number;
  games: number;
  tiebreak: number;
  faults: number;
  forfeits: number;
  /** False if there was only one sample, so that `ci95` says nothing. */
  measured: boolean;
}

export function emptyTally(): Tally {
  return { matches: 0, scoreSums: [], tiebreakSum: 0, faults: 0, forfeits: 0 };
}

/** Adds a match to a tally, or with `sign` -1 takes it out again. */
export function countMatch(tally: Tally, seat: SeatScores, sign: 1 | -1): void {
  const { scores, tiebreaks } = seat;
  tally.faults += sign * (seat.faults ?? 0);
  tally.forfeits += sign * (seat.forfeits ?? 0);
  tally.matches += sign;
  scores.forEach((score, game) => {
    tally.scoreSums[game] = (tally.scoreSums[game] ?? 0) + sign * Math.round(score * UNIT);
  });
  for (const tiebreak of tiebreaks ?? []) tally.tiebreakSum += sign * Math.round(tiebreak * UNIT);
}

/**
 * Games of one number share a seed, so the independent samples are the version's means for each game
 * number. Their spread is chance alone, and not the difference between opponents.
 */
export function summarise({ matches, scoreSums, tiebreakSum, faults, forfeits }: Tally): Summary {
  const games = matches * scoreSums.length;
  const total = scoreSums.reduce((sum, each) => sum + each, 0) / UNIT;
  const score = total / games;
  const margin = confidenceMargin(scoreSums) / UNIT / matches;
  return {
    score,
    ci95: [score - margin, score + margin],
    total,
    games,
    tiebreak: tiebreakSum / UNIT / games,
    faults,
    forfeits,
    measured: scoreSums.length > 1,
  };
}
