// Where a contest stands in time: upcoming, open, closed, in its final run, or final. A freeze can overlap any of those.
import { LIMITS, type Phase, Refusal } from "@hilltop/contract";
import type { ArenaState, ContestState, Decision, TournamentState } from "./state.ts";

export const latestOf = (...times: (Date | null | undefined)[]): Date | null =>
  times.reduce<Date | null>((latest, time) => (time && !(latest && latest >= time) ? time : latest), null);

export const hasOpened = ({ opensAt, now }: ArenaState): boolean => !opensAt || opensAt <= now;

/** The closing time for someone with this extension, or null if the arena never closes. */
export const deadlineOf = ({ closesAt }: ArenaState, extension?: Date | null): Date | null =>
  closesAt && latestOf(closesAt, extension);

export function hasClosed(arena: ArenaState, extension?: Date | null, forMs = 0): boolean {
  const deadline = deadlineOf(arena, extension);
  return !!deadline && +deadline + forMs <= +arena.now;
}

export const isClosedToAll = (arena: ArenaState): boolean => hasClosed(arena, arena.extendedTo);

/** Whether it has been closed to all for so long that no submission can still be on its way. */
export const isOver = (arena: ArenaState): boolean =>
  hasClosed(arena, arena.extendedTo, LIMITS.closingGraceMs);

/** Whether the freeze that the host has scheduled is on. */
export const isInFreezeTime = ({ freezesAt, isRevealed, now }: ArenaState): boolean =>
  !!freezesAt && freezesAt <= now && !isRevealed;

/** The time after which results are hidden from all but staff, or null if none are. */
export function frozenSince(arena: ArenaState): Date | null {
  const freezesAt = isInFreezeTime(arena) ? arena.freezesAt : null;
  return freezesAt && !(arena.heldAt && arena.heldAt < freezesAt) ? freezesAt : arena.heldAt;
}

export const isFrozen = (arena: ArenaState): boolean => !!frozenSince(arena);

/** The latest revision that everyone may see. */
export const publicRevisionOf = (arena: ArenaState): number =>
  isFrozen(arena) ? arena.revisionAtFreeze : arena.revision;

export type Calendar = Pick<ContestState, "arena" | "tournaments">;

export const liveOf = ({ tournaments }: Calendar): TournamentState =>
  tournaments.find(({ phase }) => phase === "live") as TournamentState;

export const rerunOf = ({ tournaments }: Calendar): TournamentState | undefined =>
  tournaments.find(({ phase }) => phase === "rerun");

export const owesFinalRun = (state: Calendar): boolean =>
  !!state.arena.finalRun && !liveOf(state).isFinalRun && isOver(state.arena);

/** A final run that a host has cancelled starts again only when they ask for a rerun. */
export const isFinalRunCancelled = (state: Calendar): boolean =>
  owesFinalRun(state) && !rerunOf(state) && state.tournaments.some(({ isFinalRun }) => isFinalRun);

export function phaseOf(state: Calendar): Phase {
  const { arena } = state;
  if (arena.final) return "final";
  if (owesFinalRun(state)) return "final-run";
  if (hasClosed(arena)) return "closed";
  return hasOpened(arena) ? "open" : "upcoming";
}

export function requireOpened(arena: ArenaState, isStaff: boolean): void {
  if (!hasOpened(arena) && !isStaff)
    throw new Refusal(409, `This arena opens at ${arena.opensAt?.toISOString()}.`);
}

/** Marks the leaderboards as out of date. This also unseals a final board, so call it only for an event that may change one. */
export function unsettle(state: Decision): void {
  Object.assign(state.arena, { settled: false, final: false, isFinalAnnounced: false, isWithinNoise: false });
}

export function askForRevision(state: Decision): void {
  unsettle(state);
  state.tasks.push({ kind: "revise" });
}
