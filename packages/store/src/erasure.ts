// Deleting an arena or a version, and erasing a user. An erased user's bots keep their rows and their scores, under other names.
import { ERASED } from "@hilltop/contract";
import { sql } from "kysely";
import { lockArena } from "./arenas.ts";
import type { BotRow } from "./bots.ts";
import { anyOf, type Tx } from "./db/connect.ts";
import { notify } from "./db/notifications.ts";
import { deleteMatches } from "./delete-matches.ts";
import { arenaIdsOf } from "./members.ts";
import { withoutLogs } from "./replay-format.ts";
import { relabelBoards } from "./revisions/leaderboards.ts";
import { versionsOf } from "./versions.ts";

export async function deleteArena(tx: Tx, id: number): Promise<void> {
  await lockArena(tx, id);
  const tournaments = sql`(select id from tournaments where arena_id = ${id})`;
  const bots = sql`(select id from bots where arena_id = ${id})`;
  // Each statement leaves nothing that refers to the rows of a later one.
  for (const statement of [
    sql`delete from tasks where arena_id = ${id}`,
    sql`delete from webhooks where arena_id = ${id}`,
    sql`delete from events where not exists (select from deliveries where event_id = events.id)`,
    sql`delete from programs where id in (select program_id from tries where arena_id = ${id})`,
    ...["matches", "challenges", "leaderboards", "revisions", "members", "staff_actions"].map(
      (table) => sql`delete from ${sql.table(table)} where arena_id = ${id}`,
    ),
    ...["tallies", "booked_versions", "rounds"].map(
      (table) => sql`delete from ${sql.table(table)} where tournament_id in ${tournaments}`,
    ),
    sql`delete from rank_changes where bot_id in ${bots}`,
    sql`with gone as (delete from versions where bot_id in ${bots} returning program_id)
      delete from programs where id in (select program_id from gone)`,
    ...["bots", "teams", "tournaments"].map(
      (table) => sql`delete from ${sql.table(table)} where arena_id = ${id}`,
    ),
    sql`delete from arenas where id = ${id}`,
  ]) {
    await statement.execute(tx);
  }
  await notify(tx, "arenas", String(id));
}

/** For a version that was rejected. Its bot goes too if it has no other. Its matches stay, since they may count for others. */
export async function deleteVersion(tx: Tx, { id, versionId, programId }: BotRow): Promise<void> {
  await deleteMatches(
    tx,
    sql`tournament_id is null and id in (select match_id from seats where version_id = ${versionId})`,
  );
  await wipeResults(tx, [{ id: versionId }], "This version has been deleted.");
  for (const statement of [
    sql`update seats set version_id = null, name = 'Deleted version' where version_id = ${versionId}`,
    sql`delete from tallies where tournament_id in (select tournament_id from tallies where version_id = ${versionId})`,
    sql`delete from versions where id = ${versionId}`,
    sql`delete from programs where id = ${programId}`,
  ]) {
    await statement.execute(tx);
  }
  if ((await versionsOf(tx, id)).length > 0) return;
  await tx.deleteFrom("webhooks").where("botId", "=", id).execute();
  await tx.deleteFrom("bots").where("id", "=", id).execute();
}

/** Gives the name that the user had, and the arenas that they were in. */
export async function eraseAccount(tx: Tx, userId: string) {
  const { name } = await tx
    .selectFrom("users")
    .select("name")
    .where("id", "=", userId)
    .forNoKeyUpdate()
    .executeTakeFirstOrThrow();
  const arenaIds = await arenaIdsOf(tx, userId);
  for (const statement of [
    sql`update users set name = ${ERASED.user}, name_key = id::text, password_hash = null, suspension_reason = null, is_erased = true where id = ${userId}`,
    ...["credentials", "identities", "idempotency_keys"].map(
      (table) => sql`delete from ${sql.table(table)} where user_id = ${userId}`,
    ),
    sql`update invites set note = null where used_by = ${userId}`,
    sql`update staff_actions set details = null where about_user_id = ${userId}`,
    sql`delete from hand_games where owner_id = ${userId}`,
    sql`delete from webhooks where owner_id = ${userId}`,
    sql`delete from events where not exists (select from deliveries where event_id = events.id)`,
    sql`with gone as (delete from tries where owner_id = ${userId} returning program_id, match_id),
      their_matches as (delete from matches where id in (select match_id from gone))
      delete from programs where id in (select program_id from gone)`,
  ]) {
    await statement.execute(tx);
  }
  return { name, arenaIds };
}

/** Takes an erased user's name off an arena's boards, and wipes their bots there. `made` are the bots that they had made. */
export async function eraseTraces(
  tx: Tx,
  arenaId: number,
  made: readonly string[],
  erasedAuthor: string,
): Promise<void> {
  await relabelBoards(tx, arenaId, made, { erasedAuthor });
  // The sentence about what a version waits for may name an erased bot. The next revision writes it again.
  await sql`
    update versions set provisional = provisional || '{"waitingFor": null}' from bots
    where bots.id = bot_id and arena_id = ${arenaId} and provisional ->> 'waitingFor' like '%against%'
  `.execute(tx);
  const { rows } = await sql<{ id: string }>`
    update bots set description = null where id = any(${made}::uuid[]) and is_erased returning id
  `.execute(tx);
  const botIds = rows.map(({ id }) => id);
  const { rows: versions } = await sql<{ id: number }>`
    with own as (
      update versions set note = null, status = case status when 'building' then 'rejected' else status end
      where bot_id = any(${botIds}::uuid[]) returning id, program_id
    ), builds as (delete from tasks where version_id in (select id from own)),
    games as (delete from hand_games where opponent_version_id in (select id from own)),
    files as (delete from program_files where program_id in (select program_id from own)),
    sources as (update programs set entry = '', runtime_reason = null, source_bytes = 0 where id in (select program_id from own))
    select id from own
  `.execute(tx);
  await sql`update staff_actions set details = null where about_bot_id = any(${botIds}::uuid[])`.execute(tx);
  await wipeResults(tx, versions, ERASED.message);
  await finishErasures(tx, arenaId);
  await rewriteEvents(tx, botIds);
}

/**
 * An erased bot's built program lasts while matches are booked for it, so that the others' round isn't broken off. This wipes
 * those programs that are no longer needed, and what they have logged meanwhile.
 */
export async function finishErasures(tx: Tx, arenaId: number): Promise<void> {
  const { rows } = await sql<{ id: number }>`
    update programs set artefact = null from versions join bots on bots.id = bot_id
    where program_id = programs.id and arena_id = ${arenaId} and is_erased and artefact is not null
      and not exists (select from tasks join matches on matches.id = match_id where versions.id = any(version_ids))
    returning versions.id
  `.execute(tx);
  if (rows.length > 0) await wipeResults(tx, rows, ERASED.message);
}

/** Takes these versions' names, logs and error messages out of what they have played. */
async function wipeResults(tx: Tx, versions: readonly { id: number }[], message: string): Promise<void> {
  const ids = anyOf(versions.map(({ id }) => id));
  const clean = (column: string) =>
    sql`${sql.ref(column)} = case when ${sql.ref(column)} is not null then jsonb_build_object('kind', ${sql.ref(column)} -> 'kind', 'message', ${message}::text) end`;
  const { rows } = await sql<{ matchId: string; seats: number[] }>`
    with own as (update versions set ${clean("problem")} where id = ${ids}),
    wiped as (update seats set name = ${ERASED.bot}, ${clean("problem")}, ${clean("first_fault")} where version_id = ${ids} returning match_id, seat)
    select match_id, array_agg(seat) as seats from wiped group by match_id
  `.execute(tx);
  for (const { matchId, seats } of rows) {
    for (const row of await tx.selectFrom("replays").selectAll().where("matchId", "=", matchId).execute()) {
      const content = withoutLogs(row, seats, message);
      await tx.updateTable("replays").set({ content }).where("id", "=", row.id).execute();
    }
  }
}

async function rewriteEvents(tx: Tx, botIds: readonly string[]): Promise<void> {
  const events = await tx
    .selectFrom("events")
    .selectAll()
    .where(sql<boolean>`payload like any(${botIds.map((id) => `%${id}%`)}::text[])`)
    .execute();
  const clean = (
    _key: string,
    value: { botId?: string; author?: string; problem?: { kind: string } } | null,
  ) =>
    value?.botId && botIds.includes(value.botId)
      ? {
          ...value,
          name: ERASED.bot,
          author: value.author && ERASED.user,
          problem: value.problem && { kind: value.problem.kind, message: ERASED.message },
        }
      : value;
  for (const { id, payload } of events) {
    await tx
      .updateTable("events")
      .set({ payload: JSON.stringify(JSON.parse(payload, clean)) })
      .where("id", "=", id)
      .execute();
  }
}
