// What follows when an arena's times, extensions or freeze change.
import { rankChanges } from "@hilltop/ranking";
import { announceFinal, announceRanks } from "./announcements.ts";
import { type ArenaRow, closedMsFor, isFrozen, lockArena, setSettled, updateArena } from "./arenas.ts";
import type { Tx } from "./db/connect.ts";
import { loadBoard, rolesOnBoards } from "./revisions/leaderboards.ts";

/** Call this after such a change, with the arena as it was before. Returns whether it is open to someone again. */
export async function followCalendar(tx: Tx, before: ArenaRow): Promise<boolean> {
  const now = await lockArena(tx, before.id);
  const reopens = closedMsFor(before, before.extendedTo) >= 0 && closedMsFor(now, now.extendedTo) < 0;
  await updateArena(tx, now.id, {
    isClosingAnnounced: now.isClosingAnnounced && now.closed,
    finalTournamentId: reopens ? null : now.finalTournamentId,
  });
  const arena = await lockArena(tx, now.id);
  const final = await setSettled(tx, arena, arena.settled);
  if (before.frozenRevision === null || isFrozen(arena)) return reopens;

  // The freeze has ended, so webhooks hear what they have missed, in one step.
  for (const role of await rolesOnBoards(tx, arena.id, arena.revision)) {
    const frozen = await loadBoard(tx, arena.id, before.frozenRevision, role);
    const latest = await loadBoard(tx, arena.id, arena.revision, role);
    await announceRanks(tx, arena, role, rankChanges(frozen.items, latest.items));
  }
  if (final && arena.final) await announceFinal(tx, arena);
  return reopens;
}
