// Loads the state that a contest's rules decide on, and stores what they have decided.
import { isDeepStrictEqual } from "node:util";
import type { ContestState, Decision, Scope, Task } from "@hilltop/contest";
import { nameKeyOf } from "@hilltop/contract";
import { type RawBuilder, sql } from "kysely";
import { announceChampion, announceRanksSince, announceRound, announceStage } from "./announcements.ts";
import { type ArenaRow, findArena, updateArena } from "./arenas.ts";
import { unbookVersions } from "./bookings.ts";
import type { Db, Tx } from "./db/connect.ts";
import { notify } from "./db/notifications.ts";
import { relabelBoards } from "./revisions/leaderboards.ts";
import { requestRevision } from "./tasks/add.ts";
import { dropTournamentWork } from "./tournaments.ts";
import { copyVersion, versionsOf } from "./versions.ts";

export type StoredContest = ContestState & { arena: ArenaRow };

/** To decide anything, call this with the arena's lock. */
export async function loadContest(db: Db, arena: ArenaRow, scope: Scope = {}): Promise<StoredContest> {
  const { isWhole = false, userId = null, botsOf = null, botId = null, siblingsOf = null, name } = scope;
  const teamOf = (user: string | null) =>
    sql`(select team_id from members where arena_id = ${arena.id} and user_id = ${user})`;
  const select = async <Row>(isWanted: unknown, query: RawBuilder<unknown>) =>
    (isWanted ? (await query.execute(db)).rows : []) as Row[];
  // The rerun comes last, so that it is written after the tournament whose place it takes.
  const tournaments = await select<ContestState["tournaments"][number] & { newest: number }>(
    true,
    sql`
    select id, phase, play, rules_version, prices_version, previous_seed, last_version_id, is_final_run, was_final, sealed_at_version,
      matches_booked, bracket, (select coalesce(max(id), 0) from versions) as newest
    from tournaments where arena_id = ${arena.id} order by phase = 'rerun'`,
  );
  const teams = sql`
    select id, name, closes_at, listed_as from teams where arena_id = ${arena.id} and (${isWhole} or id = ${teamOf(userId)}) order by name`;
  const members = sql`
    select user_id, name, access, team_id, closes_at, student_id, email, is_from_list, listed from members join users on id = user_id
    where arena_id = ${arena.id} and (${isWhole} or user_id = ${userId}) order by members.created_at, serial`;
  // Planning is most of this query's time, so it has only the conditions that the event needs.
  const wanted = [
    isWhole && sql`true`,
    botId && sql`id = ${botId}`,
    name && sql`name_key = ${nameKeyOf(name)}`,
    botsOf && sql`owner_id = ${botsOf} or team_id = ${teamOf(botsOf)}`,
    siblingsOf &&
      sql`owner_id = (select owner_id from bots where id = ${siblingsOf}) or team_id = (select team_id from bots where id = ${siblingsOf})`,
  ].flatMap((condition) => condition || []);
  const bots = sql`
    select id, name, role, owner_id, made_in_team_id, team_id, is_reference, is_erased, withdrawn_at, ban_reason, earlier_rank,
      exists (select from versions where bot_id = bots.id and status <> 'rejected') as is_entered
    from bots where arena_id = ${arena.id} and (${sql.join(wanted, sql` or `)}) order by created_at`;
  const people = await select<ContestState["members"][number]>(isWhole || userId, members);
  return {
    ...{ arena, newestVersionId: tournaments[0]?.newest ?? 0, members: people },
    tournaments: tournaments.map(({ newest: _, ...tournament }) => tournament),
    teams: await select(isWhole || people[0]?.teamId, teams),
    bots: await select(wanted.length > 0, bots),
    origins: await select(
      isWhole,
      sql`select title, visibility, public_sources from arenas where id = any(${arena.originIds}::integer[])`,
    ),
  };
}

/** Writes the rows that a decision has changed, in a statement for each table, and does its tasks. */
export async function saveContest(tx: Tx, before: StoredContest, after: Decision): Promise<void> {
  const arenaId = before.arena.id;
  const changes = Object.entries(after.arena).filter(
    ([name, value]) => !isDeepStrictEqual(value, before.arena[name as keyof ArenaRow]),
  );
  await updateArena(tx, arenaId, Object.fromEntries(changes));
  const [old, fresh] = [rowsOf(before), rowsOf(after)];
  for (const [table, rows] of Object.entries(fresh)) {
    const changed = [...rows].filter(([id, row]) => !isDeepStrictEqual(row, old[table]?.get(id)));
    await upsert(
      tx,
      table,
      changed.map(([, row]) => ({ arenaId, ...row })),
    );
  }
  for (const [table, key] of Object.entries({ members: "user_id", teams: "id" })) {
    const gone = [...(old[table]?.keys() ?? [])].filter((id) => !fresh[table]?.has(id));
    if (gone.length > 0)
      await sql`delete from ${sql.table(table)} where arena_id = ${arenaId} and ${sql.ref(key)} = any(${gone}::uuid[])`.execute(
        tx,
      );
  }

  const { revision, settled, final } = after.arena;
  if (settled)
    await sql`update revisions set settled = true, final = ${final} where arena_id = ${arenaId} and number = ${revision}`.execute(
      tx,
    );
  for (const task of after.tasks) await perform(tx, arenaId, task);
  await notify(tx, "arenas", String(arenaId));
}

/** By table and id. A table comes after those that it refers to. */
const rowsOf = ({
  tournaments,
  teams,
  members,
  bots,
}: ContestState): Record<string, Map<string, object>> => ({
  tournaments: new Map(tournaments.map((row) => [row.id, row])),
  teams: new Map(teams.map((row) => [row.id, row])),
  members: new Map(members.map(({ name: _, ...row }) => [row.userId, row])),
  bots: new Map(bots.map(({ isEntered: _, ...row }) => [row.id, { ...row, nameKey: nameKeyOf(row.name) }])),
});

async function upsert(tx: Tx, name: string, rows: readonly object[]): Promise<void> {
  if (!rows[0]) return;
  const columns = Object.keys(rows[0]).map((field) => field.replace(/[A-Z]/g, "_$&").toLowerCase());
  const given = rows.map((row) =>
    Object.fromEntries(Object.keys(rows[0] ?? {}).map((field, at) => [columns[at], Reflect.get(row, field)])),
  );
  const [table, names] = [sql.table(name), sql.raw(columns.join())];
  await sql`
    insert into ${table} (${names}) select ${names} from json_populate_recordset(null::${table}, ${JSON.stringify(given)})
    on conflict on constraint ${sql.id(`${name}_pkey`)} do update set (${names}) = (excluded.${sql.raw(columns.join(", excluded."))})
  `.execute(tx);
}

async function perform(tx: Tx, arenaId: number, task: Task): Promise<void> {
  switch (task.kind) {
    case "revise":
      return requestRevision(tx, arenaId);
    case "unbook": {
      const versionIds = (await versionsOf(tx, task.botId)).map(({ versionId }) => versionId);
      return unbookVersions(tx, versionIds, task.breaksRounds);
    }
    case "drop-work":
      return dropTournamentWork(tx, task.tournamentId);
    case "relabel":
      return relabelBoards(tx, arenaId, task.botIds, task.revisions);
    case "announce":
      return announceStage(tx, await findArena(tx, { id: arenaId }), task.type, task.revision);
    case "copy-version":
      return copyVersion(tx, task.from, task.botId);
    case "announce-round":
      return announceRound(tx, await findArena(tx, { id: arenaId }), task.round);
    case "announce-champion":
      return announceChampion(tx, await findArena(tx, { id: arenaId }));
    case "announce-ranks":
      return announceRanksSince(tx, await findArena(tx, { id: arenaId }), task.since);
  }
}
