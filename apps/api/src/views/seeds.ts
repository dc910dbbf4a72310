import type { Seed, User } from "@hilltop/contract";
import type { ArenaRow, CurrentTournaments } from "@hilltop/store";

/** A seed is secret for as long as a submission could still be played on it. */
export function maySeeSeed(
  user: User | null,
  seed: Seed,
  arena: ArenaRow,
  { live, rerun }: CurrentTournaments,
): boolean {
  if (user?.admin) return true;
  if (arena.final && String(seed) === String(live.play.seed)) return true;
  return ![live.play, rerun?.play, arena.play].some((play) => play && String(play.seed) === String(seed));
}
