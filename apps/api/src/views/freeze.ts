// What a freeze leaves of an arena for those who aren't staff. Every view of results goes through this.
import type { Progress } from "@hilltop/contract";
import type { ArenaRow } from "@hilltop/store";
import { may, type Viewer } from "../access.ts";

/** The time after which results are hidden from this viewer, or null if none are. */
export const hiddenAfter = (viewer: Viewer): Date | null =>
  viewer.arena.frozenRevision === null || may(viewer, "seeHidden") ? null : viewer.arena.freezesAt;

/** The arena, with the revision that is the latest for this viewer. */
export function arenaAsSeen(viewer: Viewer): ArenaRow {
  const { arena } = viewer;
  return hiddenAfter(viewer) ? { ...arena, revision: arena.frozenRevision ?? 0, final: false } : arena;
}

export function progressAsSeen(viewer: Viewer, progress: Progress): Progress {
  const { revision, final } = arenaAsSeen(viewer);
  return { ...progress, revision, final };
}
