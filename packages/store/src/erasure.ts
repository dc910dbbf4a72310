// Deleting an arena, and erasing a user. An erased user's bots keep their rows and their scores, under other names.
import { sql } from "kysely";
import { lockArena, unsettle } from "./arenas.ts";
import { unbookVersions } from "./bookings.ts";
import { anyOf, type Tx } from "./db/connect.ts";
import { notify } from "./db/notifications.ts";
import { arenaIdsOf } from "./members.ts";
import { withoutLogs } from "./replay-format.ts";
import { builtInUser } from "./users.ts";

const ERASED = {
  user: "Erased user",
  bot: "Erased bot",
  message: "The details were erased with the bot's owner.",
};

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
    ...["matches", "leaderboards", "revisions", "members", "staff_actions"].map(
      (table) => sql`delete from ${sql.table(table)} where arena_id = ${id}`,
    ),
    ...["tallies", "booked_versions", "rounds"].map(
      (table) => sql`delete from ${sql.table(table)} where tournament_id in ${tournaments}`,
    ),
    sql`delete from rank_changes where bot_id in ${bots}`,
    sql`with gone as (delete from versions where bot_id in ${bots} returning program_id)
      delete from programs where id in (select program_id from gone)`,
    sql`delete from bots where arena_id = ${id}`,
    sql`delete from tournaments where arena_id = ${id}`,
    sql`delete from arenas where id = ${id}`,
  ]) {
    await statement.execute(tx);
  }
  await notify(tx, "arenas", String(id));
}

export async function eraseUser(tx: Tx, userId: string): Promise<void> {
  const arenaIds = await arenaIdsOf(tx, userId);
  for (const id of arenaIds) await lockArena(tx, id);
  const { name } = await tx
    .selectFrom("users")
    .select("name")
    .where("id", "=", userId)
    .forNoKeyUpdate()
    .executeTakeFirstOrThrow();

  // A reference bot is the contest's, and a team's bot stays with the partners. With no partner left it is this user's alone.
  const admin = await builtInUser(tx, "admin");
  await sql`update bots set owner_id = ${admin.id} where owner_id = ${userId} and is_reference`.execute(tx);
  await sql`
    with gone as (delete from members where user_id = ${userId} returning arena_id, team)
    update bots set team = null, owner_id = ${userId}
    where ((arena_id, team) in (select * from gone) or (owner_id = ${userId} and team is not null))
      and not exists (select from members where arena_id = bots.arena_id and team = bots.team and user_id <> ${userId})
  `.execute(tx);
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

  const bots = await tx
    .updateTable("bots")
    .set({
      name: ERASED.bot,
      description: null,
      withdrawnAt: sql`coalesce(withdrawn_at, now())`,
      banReason: sql`case when ban_reason is not null then ${ERASED.message} end`,
    })
    .where("ownerId", "=", userId)
    .where("team", "is", null)
    .returning("id")
    .execute();
  const botIds = bots.map(({ id }) => id);
  await eraseVersions(tx, botIds);
  for (const id of arenaIds) await rewriteBoards(tx, id, botIds, name);
  await rewriteEvents(tx, botIds);
}

async function eraseVersions(tx: Tx, botIds: readonly string[]): Promise<void> {
  const cleaned = (column: string) =>
    sql<
      string | null
    >`case when ${sql.ref(column)} is not null then jsonb_build_object('kind', ${sql.ref(column)} -> 'kind', 'message', ${ERASED.message}::text) end`;
  const versions = await tx
    .updateTable("versions")
    .set({ problem: cleaned("problem"), provisional: null })
    .where(sql<boolean>`bot_id = any(${botIds}::uuid[])`)
    .returning(["id", "programId"])
    .execute();
  const [ids, programIds] = [versions.map(({ id }) => id), versions.map(({ programId }) => programId)];
  await unbookVersions(tx, ids, { breaksRounds: true });
  await tx.deleteFrom("handGames").where("opponentVersionId", "=", anyOf(ids)).execute();
  await tx.deleteFrom("programFiles").where("programId", "=", anyOf(programIds)).execute();
  await tx
    .updateTable("programs")
    .set({ entry: "", artefact: null, runtimeReason: null, sourceBytes: 0 })
    .where("id", "=", anyOf(programIds))
    .execute();

  const seats = await tx
    .updateTable("seats")
    .set({ name: ERASED.bot, problem: cleaned("problem"), firstFault: cleaned("firstFault") })
    .where("versionId", "=", anyOf(ids))
    .returning(["matchId", "seat"])
    .execute();
  for (const [matchId, own] of Map.groupBy(seats, (each) => each.matchId)) {
    for (const row of await tx.selectFrom("replays").selectAll().where("matchId", "=", matchId).execute()) {
      const content = withoutLogs(
        row,
        own.map(({ seat }) => seat),
        ERASED.message,
      );
      await tx.updateTable("replays").set({ content }).where("id", "=", row.id).execute();
    }
  }
}

/** A settled arena gets no new revision, which would drop the bots and so change the others' scores. */
async function rewriteBoards(
  tx: Tx,
  arenaId: number,
  botIds: readonly string[],
  author: string,
): Promise<void> {
  const rewritten = (column: string) => sql`(
    select coalesce(json_agg(case
      when (item ->> 'botId')::uuid = any(${botIds}::uuid[]) then item || ${JSON.stringify({ name: ERASED.bot, author: ERASED.user })}::jsonb
      when item ->> 'author' = ${author} then item || ${JSON.stringify({ author: ERASED.user })}::jsonb
      else item end order by place), '[]')
    from jsonb_array_elements(${sql.ref(column)}::jsonb) with ordinality as rows (item, place))`;
  await sql`update leaderboards set items = ${rewritten("items")}, reference_items = ${rewritten("reference_items")} where arena_id = ${arenaId}`.execute(
    tx,
  );
  // The sentence about what a version waits for may name an erased bot. The next revision writes it again.
  await sql`
    update versions set provisional = provisional || '{"waitingFor": null}' from bots
    where bots.id = bot_id and arena_id = ${arenaId} and provisional ->> 'waitingFor' like '%against%'
  `.execute(tx);
  await sql`update arenas set edition = edition + 1 where id = ${arenaId}`.execute(tx);
  const arena = await lockArena(tx, arenaId);
  if (!arena.settled) await unsettle(tx, arena);
}

async function rewriteEvents(tx: Tx, botIds: readonly string[]): Promise<void> {
  const events = await tx
    .selectFrom("events")
    .selectAll()
    .where(sql<boolean>`payload like any(${botIds.map((id) => `%${id}%`)}::text[])`)
    .execute();
  const clean = (_key: string, value: { botId?: string; problem?: { kind: string } } | null) =>
    value?.botId && botIds.includes(value.botId)
      ? {
          ...value,
          name: ERASED.bot,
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
