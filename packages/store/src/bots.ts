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
      "users.name as author",
      "arenaId",
      "arenas.slug as arena",
      "game",
      "publicSources",
    ])
    .select(["versions.id as versionId", "versions.number as version", "versions.createdAt as submittedAt"])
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

export function listBots(
  db: Db,
  filter: { arenaId?: number; ownerId?: string; isPlaying?: boolean },
  page: PageQuery,
): Promise<Page<BotRow>> {
  const query = selectBots(db)
    .where((where) => where.and({ arenaId: filter.arenaId, "bots.ownerId": filter.ownerId }))
    .where(
      sql<boolean>`(not ${!!filter.isPlaying} or (status = 'playing' and withdrawn_at is null and ban_reason is null))`,
    )
    .orderBy("bots.createdAt")
    .orderBy("bots.id");
  return pageByOffset(query, page, (row) => row);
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

export async function updateBot(tx: Tx, id: string, changes: Updateable<Tables["bots"]>): Promise<void> {
  await tx.updateTable("bots").set(changes).where("id", "=", id).execute();
}

/** The ids of a user's bots in one role that aren't withdrawn, and have a version that wasn't rejected. */
export async function findEnteredBots(
  db: Db,
  filter: Pick<BotRow, "arenaId" | "ownerId" | "role">,
): Promise<string[]> {
  const rows = await db
    .selectFrom("bots")
    .innerJoin("versions", "versions.botId", "bots.id")
    .select("bots.id")
    .distinct()
    .where((where) => where.and(filter))
    .where("withdrawnAt", "is", null)
    .where("status", "!=", "rejected")
    .execute();
  return rows.map(({ id }) => id);
}
