import type { User } from "@hilltop/contract";
import type { ArenaRow, CurrentTournaments, TournamentRow } from "@hilltop/store";

/** A seed is secret for as long as a submission could still be played on it. A cancelled rerun's may be reused. */
export function maySeeSeed(
  user: User | null,
  holder: Pick<TournamentRow, "play"> & Partial<Pick<TournamentRow, "phase">>,
  arena: ArenaRow,
  { live, rerun }: CurrentTournaments,
): boolean {
  const isUsedBy = (other: typeof holder | undefined): boolean =>
    `${other?.play.seed}` === `${holder.play.seed}`;
  if (user?.admin || (arena.final && isUsedBy(live))) return true;
  return holder.phase !== "cancelled" && ![live, rerun, arena].some(isUsedBy);
}
