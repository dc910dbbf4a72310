// What a freeze and a secret seed leave to be seen by those who aren't staff. Every view of results goes through this.
import type { Problem, Standing, Status } from "@hilltop/contract";
import { type Calendar, frozenSince, isFrozen, liveOf, rerunOf } from "./phases.ts";
import type { ArenaState, BotState, TournamentState } from "./state.ts";

/** The time after which results are hidden from a viewer, or null if none are. */
export const hiddenAfter = (arena: ArenaState, isStaff: boolean): Date | null =>
  isStaff ? null : frozenSince(arena);

/** The arena, with the revision that is the latest for a viewer. */
export const arenaAsSeen = <Arena extends ArenaState>(arena: Arena, isStaff: boolean): Arena =>
  hiddenAfter(arena, isStaff) ? { ...arena, revision: arena.revisionAtFreeze, final: false } : arena;

/**
 * A seed is secret for as long as a submission could still be played on it, and during a freeze, when it would give away
 * results. A cancelled rerun's may be reused.
 */
export function isSeedPublic(
  state: Calendar,
  holder: Pick<TournamentState, "play"> & { phase?: string },
): boolean {
  const { arena } = state;
  const isUsedBy = (other: typeof holder | undefined): boolean =>
    `${other?.play.seed}` === `${holder.play.seed}`;
  if (isFrozen(arena)) return false;
  if (arena.final && isUsedBy(liveOf(state))) return true;
  return holder.phase !== "cancelled" && ![liveOf(state), rerunOf(state), arena].some(isUsedBy);
}

/** Anyone may check the results once nothing that this takes is secret. */
export const isVerifiable = (state: Calendar): boolean =>
  state.arena.publicSources && isSeedPublic(state, liveOf(state));

/** A version, with what it takes of its bot. */
export interface VersionState extends Pick<BotState, "withdrawnAt" | "banReason"> {
  version: number;
  status: Exclude<Status, "withdrawn" | "banned">;
  problem: Problem | null;
  faults: number;
  /** The version of its bot whose status is `ranked`. */
  rankedVersion: number | null;
  isJudgedSinceFreeze: boolean;
}

export function statusOf({ status, banReason, withdrawnAt }: VersionState): Status {
  if (status === "replaced") return status;
  if (banReason !== null) return "banned";
  return withdrawnAt ? "withdrawn" : status;
}

/** In a bracket, even a fault of one's own bot would tell how far it has come. */
export const seesOwnResults = ({ heldAt }: ArenaState, { status }: VersionState): boolean =>
  !heldAt || status === "rejected";

/** `frozen` is set if results are hidden from the viewer, and has the bot's row of the frozen board, if it has one there. */
export function versionAsSeen(
  version: VersionState,
  frozen: { row: Pick<Standing, "version" | "faults"> | undefined; isOwn: boolean } | null,
): Omit<VersionState, "status"> & { status: Status } {
  const { problem, isJudgedSinceFreeze, banReason, withdrawnAt } = version;
  const rankedVersion = frozen ? (frozen.row?.version ?? null) : version.rankedVersion;
  const seen = { ...version, rankedVersion: banReason !== null || withdrawnAt ? null : rankedVersion };
  // Owners see their own status and problem, though not the game. To others, a version stays as the frozen board has it.
  if (frozen && isJudgedSinceFreeze && frozen.isOwn)
    seen.problem = problem && { ...problem, replay: undefined };
  else if (frozen && isJudgedSinceFreeze) {
    const isShown = version.version === rankedVersion;
    seen.status = isShown ? "ranked" : version.version < (rankedVersion ?? 0) ? "replaced" : "playing";
    Object.assign(seen, { problem: null, faults: (isShown && frozen.row?.faults) || 0 });
  }
  return { ...seen, status: statusOf(seen) };
}
