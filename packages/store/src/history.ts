// Bounds what an arena keeps of its past. What was final stays, and so does all from the start of a freeze that is still on.
import { sql } from "kysely";
import { type ArenaRow, withArena } from "./arenas.ts";
import type { Db, Tx } from "./db/connect.ts";
import { deleteMatches } from "./delete-matches.ts";

/** So that the arena's lock is never held for long. What is left goes the next time. */
const [REVISIONS_AT_ONCE, MATCHES_AT_ONCE] = [100, 5000];
const IDLE_REVISIONS_KEPT = 100;

/** The oldest revision that entrants may be shown, or that webhooks have yet to hear of the changes since. */
const oldestNeeded = ({
  announcedRevision,
  freezesAt,
  isRevealed,
  heldAt,
  revisionAtFreeze,
}: ArenaRow): number =>
  Math.min(announcedRevision, heldAt || (freezesAt && !isRevealed) ? revisionAtFreeze : Infinity);

/** Idle play never ends, so of the revisions that it brings, only the latest stay, and those that are still needed. */
export async function forgetIdleRevisions(
  tx: Tx,
  { id, revision, announcedRevision, revisionAtFreeze }: ArenaRow,
): Promise<void> {
  const isOld = sql`arena_id = ${id} and is_idle and not final and number <= ${revision - IDLE_REVISIONS_KEPT}`;
  const isUnneeded = sql`${isOld} and number not in (${announcedRevision}, ${revisionAtFreeze})`;
  await sql`delete from leaderboards where (arena_id, revision) in (select arena_id, number from revisions where ${isUnneeded})`.execute(
    tx,
  );
  await sql`delete from revisions where ${isUnneeded}`.execute(tx);
  // A bot's rank at a revision is its latest change until then.
  await sql`
    delete from rank_changes as old using bots
    where bots.id = bot_id and arena_id = ${id} and not exists (select from revisions where arena_id = ${id} and number = old.revision)
      and exists (
        select from rank_changes as later where bot_id = old.bot_id and later.revision > old.revision
          and (later.revision <= ${revisionAtFreeze} or old.revision > ${revisionAtFreeze})
      )
  `.execute(tx);
}

/** Deletes the leaderboards of all but each arena's latest `kept` revisions, and the rank history before those. */
export async function pruneRevisions(db: Db, kept: number): Promise<void> {
  const { rows } = await sql<{ id: number }>`
    select id from arenas
    where exists (select from revisions where arena_id = id and number <= revision - ${kept} and not is_pruned and not revisions.final)
  `.execute(db);
  for (const { id } of rows) {
    await withArena(db, id, async (tx, arena) => {
      const oldestKept = Math.min(arena.revision - kept + 1, oldestNeeded(arena));
      await sql`
        with pruned as (
          update revisions set is_pruned = true, counted = '[]', bracket = null where arena_id = ${id} and number in (
            select number from revisions where arena_id = ${id} and number < ${oldestKept} and not is_pruned and not final
            order by number limit ${REVISIONS_AT_ONCE}
          ) returning number
        ), boards as (delete from leaderboards where arena_id = ${id} and revision in (select number from pruned))
        delete from rank_changes as old using bots
        where bots.id = bot_id and arena_id = ${id} and old.revision < ${oldestKept}
          and exists (select from rank_changes where bot_id = old.bot_id and revision > old.revision and revision <= ${oldestKept})
      `.execute(tx);
      await sql`update arenas set edition = edition + 1 where id = ${id}`.execute(tx);
    });
  }
}

/** Deletes the matches of all but each arena's latest `kept` tournaments that are retired or cancelled. */
export async function pruneTournaments(db: Db, kept: number): Promise<void> {
  const { rows } = await sql<{ id: string; arenaId: number }>`
    select id, arena_id from (
      select *, row_number() over (partition by arena_id order by created_at desc) as age
      from tournaments where phase in ('retired', 'cancelled')
    ) as ended where age > ${kept} and matches_booked > 0 and not was_final
  `.execute(db);
  for (const { id, arenaId } of rows) {
    await withArena(db, arenaId, async (tx, arena) => {
      if (oldestNeeded(arena) === arena.revision)
        await deleteMatches(
          tx,
          sql`id in (select id from matches where tournament_id = ${id} limit ${MATCHES_AT_ONCE})`,
        );
    });
  }
}
