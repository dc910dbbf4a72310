import type { Standing } from "@hilltop/contract";

type Measured = Pick<Standing, "score" | "ci95" | "tiebreak" | "measured" | "forfeits">;

const marginOf = ({ ci95: [low, high] }: Measured): number => (high - low) / 2;

/** Whether chance alone could explain the gap between two scores: their margins add in quadrature. */
export function areTied(a: Measured, b: Measured | undefined): boolean {
  if (a.measured === false || b?.measured === false || a.forfeits !== b?.forfeits) return false;
  if (b === undefined || (a.score === b.score && a.tiebreak !== b.tiebreak)) return false;
  return Math.abs(a.score - b.score) <= Math.hypot(marginOf(a), marginOf(b));
}
