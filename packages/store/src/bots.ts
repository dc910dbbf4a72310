import type { Page, PageQuery } from "@hilltop/contract";
import { type Insertable, sql, type Updateable } from "kysely";
import type { Db, Tx } from "./db/connect.ts";
import { pageByOffset } from "./db/paging.ts";
import type { Tables } from "./db/tables.ts";
import { NotFound } from "./errors.ts";

/** Each row is a version, with its bot. */
const selectVersions = (db: Db) =>
  db
    .selectFrom("bots")
    .innerJoin("versions", "versions.botId", "bots.id")
    .innerJoin("programs", "programs.id", "versions.programId")
    .innerJoin("users", "users.id", "bots.ownerId")
    .innerJoin("arenas", "arenas.id", "bots.arenaId")
    .select(["bots.id", "bots.name", "role", "description", "withdrawnAt", "banReason", "isReference"])
    .select([
      "bots.ownerId",
      "bots.team",
      sql<string>`coalesce(bots.team, users.name)`.as("author"),
      "arenaId",
      "arenas.slug as arena",
      "game",
      "publicSources",
    ])
    .select(["versions.id as versionId", "versions.number as version", "versions.createdAt as submittedAt"])
    .select(sql<boolean>`coalesce(judged_at > freezes_at, false)`.as("isJudgedSinceFreeze"))
    .select([
      "status",
      "problem",
      "programId",
      "language",
      "runtime",
      "runtimeReason",
      "needs",
      "jobCost",
      "faults",
      "provisional",
    ])
    .select(
      sql<
        number | null
      >`(select max(number) from versions v where v.bot_id = bots.id and v.status = 'ranked')`.as(
        "rankedVersion",
      ),
    );

const selectBots = (db: Db) =>
  selectVersions(db).where(
    "versions.number",
    "=",
    sql<number>`(select max(number) from versions v where v.bot_id = bots.id)`,
  );

/** A bot together with one of its versions: the latest, unless another was asked for. */
export type BotRow = Awaited<ReturnType<ReturnType<typeof selectVersions>["executeTakeFirstOrThrow"]>>;

export async function findBot(db: Db, id: string): Promise<BotRow> {
  const bot = await selectBots(db).where("bots.id", "=", id).executeTakeFirst();
  if (!bot) throw new NotFound("There is no such bot.");
  return bot;
}

export async function findVersion(db: Db, botId: string, number: number): Promise<BotRow> {
  const version = await selectVersions(db)
    .where("bots.id", "=", botId)
    .where("versions.number", "=", number)
    .executeTakeFirst();
  if (!version) throw new NotFound(`There is no such bot, or it has no version ${number}.`);
  return version;
}

export function findVersionById(db: Db, versionId: number): Promise<BotRow> {
  return selectVersions(db).where("versions.id", "=", versionId).executeTakeFirstOrThrow();
}

export function listVersions(db: Db, botId: string, page: PageQuery): Promise<Page<BotRow>> {
  return pageByOffset(
    selectVersions(db).where("bots.id", "=", botId).orderBy("versions.number"),
    page,
    (row) => row,
  );
}

/** A user's own bots and their teams', but for those in private arenas that they have left. */
const isOwnedBy = ({ id, admin }: { id: string; admin: boolean }) => sql<boolean>`(
  (bots.arena_id, bots.team) in (select arena_id, team from members where user_id = ${id})
  or (bots.owner_id = ${id} and bots.team is null
    and (${admin} or visibility <> 'private' or bots.arena_id in (select arena_id from members where user_id = ${id}))))`;

export function listBots(
  db: Db,
  filter: {
    arenaId?: number;
    ownedBy?: { id: string; admin: boolean };
    status?: "playing" | "disqualified" | undefined;
    search?: string | undefined;
  },
  page: PageQuery,
): Promise<Page<BotRow>> {
  const query = selectBots(db)
    .where((where) => where.and({ arenaId: filter.arenaId }))
    .where(filter.ownedBy ? isOwnedBy(filter.ownedBy) : sql<boolean>`true`)
    .where(
      sql<boolean>`(not ${!!filter.status} or (status = ${filter.status ?? null} and withdrawn_at is null and ban_reason is null))`,
    )
    .$if(!!filter.search, (found) =>
      found.where(
        sql<boolean>`strpos(lower(bots.name || chr(10) || coalesce(bots.team, users.name)), lower(${filter.search})) > 0`,
      ),
    )
    .orderBy("bots.createdAt")
    .orderBy("bots.id");
  return pageByOffset(query, page, (row) => row);
}

/** Every version of every bot in an arena, oldest first. */
export function allVersions(db: Db, arenaId: number): Promise<BotRow[]> {
  return selectVersions(db).where("arenaId", "=", arenaId).orderBy("versions.id").execute();
}

export function findFaultyReferences(db: Db): Promise<BotRow[]> {
  return selectVersions(db)
    .where(
      sql<boolean>`is_reference and faults > 0 and status in ('playing', 'ranked') and withdrawn_at is null and ban_reason is null`,
    )
    .orderBy("versions.id")
    .execute();
}

export async function countBots(db: Db, arenaId: number): Promise<number> {
  const { bots } = await db
    .selectFrom("bots")
    .select(sql<number>`count(*)`.as("bots"))
    .where("arenaId", "=", arenaId)
    .where("withdrawnAt", "is", null)
    .executeTakeFirstOrThrow();
  return bots;
}

export async function addBot(tx: Tx, bot: Insertable<Tables["bots"]>): Promise<string> {
  return (await tx.insertInto("bots").values(bot).returning("id").executeTakeFirstOrThrow()).id;
}

export async function renameBot(tx: Tx, id: string, name: string): Promise<void> {
  await updateBot(tx, id, { name });
  await sql`update seats set name = ${name} where version_id in (select id from versions where bot_id = ${id})`.execute(
    tx,
  );
}

export async function authorsOf(db: Db, botIds: readonly string[]): Promise<Map<string, string>> {
  const { rows } = await sql<{ id: string; author: string }>`
    select bots.id, coalesce(team, users.name) as author from bots join users on users.id = owner_id where bots.id = any(${botIds}::uuid[])
  `.execute(db);
  return new Map(rows.map(({ id, author }) => [id, author]));
}

export async function updateBot(tx: Tx, id: string, changes: Updateable<Tables["bots"]>): Promise<void> {
  await tx.updateTable("bots").set(changes).where("id", "=", id).execute();
}

/** The ids of the bots that fill a user's or a team's quota in one role: those in play, with a version that wasn't rejected. */
export async function findEnteredBots(
  db: Db,
  { arenaId, role, ownerId, team }: Pick<BotRow, "arenaId" | "ownerId" | "team" | "role">,
): Promise<string[]> {
  const rows = await db
    .selectFrom("bots")
    .innerJoin("versions", "versions.botId", "bots.id")
    .select("bots.id")
    .distinct()
    .where((where) => where.and({ arenaId, role, team, ...(team === null && { ownerId }) }))
    .where("banReason", "is", null)
    .where("withdrawnAt", "is", null)
    .where("status", "!=", "rejected")
    .execute();
  return rows.map(({ id }) => id);
}
