import { nameKeyOf, type Page, type PageQuery } from "@hilltop/contract";
import { sql } from "kysely";
import type { Db, Tx } from "./db/connect.ts";
import { pageByOffset } from "./db/paging.ts";
import { NotFound } from "./errors.ts";
import { freezeStart } from "./freeze.ts";

/** For a query that has joined a bot's owner. */
export const author = sql<string>`coalesce((select name from teams where id = bots.team_id), users.name)`;

/** Each row is a version, with its bot. */
const selectVersions = (db: Db) =>
  db
    .selectFrom("bots")
    .innerJoin("versions", "versions.botId", "bots.id")
    .innerJoin("programs", "programs.id", "versions.programId")
    .innerJoin("users", "users.id", "bots.ownerId")
    .innerJoin("arenas", "arenas.id", "bots.arenaId")
    .select(["bots.id", "bots.name", "role", "bots.description", "withdrawnAt", "banReason", "isReference"])
    .select(["bots.ownerId", "teamId", author.as("author"), "arenaId", "arenas.slug as arena", "game"])
    .select(sql<string | null>`case when users.kind = 'entrant' then users.name end`.as("entrantName"))
    .select(["versions.id as versionId", "versions.number as version", "versions.createdAt as submittedAt"])
    .select(sql<boolean>`coalesce(judged_at > ${freezeStart}, false)`.as("isJudgedSinceFreeze"))
    .select(["status", "problem", "faults", "provisional", "jobCost", "note"])
    .select(["programId", "language", "programs.runtime", "runtimeReason", "needs", "style", "bots.isErased"])
    .select(
      sql<
        number | null
      >`(select max(number) from versions v where v.bot_id = bots.id and v.status = 'ranked')`.as(
        "rankedVersion",
      ),
    )
    .select(
      sql<string | null>`(
        select language from versions v join programs p on p.id = v.program_id where v.bot_id = bots.id and v.status = 'ranked' order by number desc limit 1
      )`.as("rankedLanguage"),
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
  bots.team_id in (select team_id from members where user_id = ${id} and access is not null)
  or (bots.owner_id = ${id} and bots.team_id is null
    and (${admin} or visibility <> 'private' or bots.arena_id in (select arena_id from members where user_id = ${id} and access is not null))))`;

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
        sql<boolean>`strpos(lower(bots.name || chr(10) || ${author}), lower(${filter.search})) > 0`,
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

export async function authorsOf(db: Db, botIds: readonly string[]): Promise<Map<string, string>> {
  const { rows } = await sql<{ id: string; author: string }>`
    select bots.id, ${author} as author from bots join users on users.id = owner_id where bots.id = any(${botIds}::uuid[])
  `.execute(db);
  return new Map(rows.map(({ id, author }) => [id, author]));
}

export async function describeBot(tx: Tx, id: string, description: string | null): Promise<void> {
  await tx.updateTable("bots").set({ description }).where("id", "=", id).execute();
}

/** Makes submissions with the same name wait for each other, so that two of them can't both create that bot. */
export async function lockName(tx: Tx, arenaId: number, name: string): Promise<void> {
  await sql`select pg_advisory_xact_lock(hashtextextended(${nameKeyOf(name)}, ${arenaId}))`.execute(tx);
}
