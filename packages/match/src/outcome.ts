import type { Direction, Game, Outcome } from "@hilltop/games";
import { z } from "zod";
import type { Fault, GameRecord, SeatRecord } from "./types.ts";

type Result = Pick<SeatRecord, "score" | "rank" | "tiebreak" | "margin">;

/** Beyond this, the squares that a leaderboard's intervals need would be infinite. */
const LARGEST_SCORE = 1e140;

export const isScore = (value: number): boolean => Math.abs(value) <= LARGEST_SCORE;

/** Checks a referee's outcome, and fills in the ranks if it gave none. */
export function resultsOf(
  game: Pick<Game, "roles" | "tiebreak">,
  seats: readonly { role: string; fault: Fault | null }[],
  outcome: Outcome,
): Result[] {
  const each = (item: z.ZodNumber) => z.array(item).length(seats.length);
  const { data, error } = z
    .object({
      scores: each(z.number().min(-LARGEST_SCORE).max(LARGEST_SCORE)),
      ranks: each(z.number().int().min(1).max(seats.length)).optional(),
      tiebreaks: each(z.number().min(-LARGEST_SCORE).max(LARGEST_SCORE)).optional(),
      margins: each(z.number().min(-1).max(1)).optional(),
      reason: z.string().optional(),
    })
    .safeParse(outcome);
  if (error) throw new Error(`It gave a bad outcome: ${z.prettifyError(error)}`);

  const standings = seats.map(({ role, fault }, index) => {
    const score = data.scores[index] as number;
    const tiebreak = data.tiebreaks?.[index] ?? null;
    const better = game.roles.find(({ id }) => id === role)?.better;
    return {
      role,
      score,
      tiebreak,
      merit: [fault ? 0 : 1, upward(score, better), upward(tiebreak, game.tiebreak)],
    };
  });
  return standings.map(({ role, score, tiebreak, merit }, index) => {
    const ahead = standings.filter((other) => other.role === role && beats(other.merit, merit));
    return {
      score,
      rank: data.ranks?.[index] ?? ahead.length + 1,
      tiebreak,
      ...(data.margins && { margin: data.margins[index] }),
    };
  });
}

/** Whether a seat had a fault for which the game gives it no score. */
export function isForfeit(
  { seats, ending }: Pick<GameRecord, "ending"> & { seats: readonly Pick<SeatRecord, "fault" | "satOut">[] },
  seat: number,
): boolean {
  return !!seats[seat]?.fault && (ending === "unscored" || !!seats[seat].satOut);
}

function upward(value: number | null, better: Direction | undefined): number {
  if (value === null || better === undefined) return 0;
  return better === "higher" ? value : -value;
}

function beats(merit: number[], other: number[]): boolean {
  const lead = merit.map((value, index) => value - (other[index] as number)).find((gap) => gap !== 0);
  return lead !== undefined && lead > 0;
}
