import { type CurrentTournaments, isFrozen, type TournamentRow } from "@hilltop/store";
import { may, type Viewer } from "../access.ts";

/**
 * A seed is secret for as long as a submission could still be played on it, and during a freeze, when it would give away
 * results. A cancelled rerun's may be reused.
 */
export function maySeeSeed(
  viewer: Viewer,
  holder: Pick<TournamentRow, "play"> & Partial<Pick<TournamentRow, "phase">>,
  { live, rerun }: CurrentTournaments,
): boolean {
  const { arena } = viewer;
  const isUsedBy = (other: typeof holder | undefined): boolean =>
    `${other?.play.seed}` === `${holder.play.seed}`;
  if (may(viewer, "seeHidden")) return true;
  if (isFrozen(arena)) return false;
  if (arena.final && isUsedBy(live)) return true;
  return holder.phase !== "cancelled" && ![live, rerun, arena].some(isUsedBy);
}
