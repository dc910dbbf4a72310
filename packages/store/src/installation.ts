import type { Site } from "@hilltop/contract";
import { sql } from "kysely";
import type { Db, Tx } from "./db/connect.ts";

/** Differs between databases, even between copies of one on the same server. */
export async function installationKey(db: Db): Promise<string> {
  const { key } = await db
    .selectFrom("installation")
    .select(sql<string>`left(md5(id::text || current_database()), 12)`.as("key"))
    .executeTakeFirstOrThrow();
  return key;
}

/** Returns true at a server's first start on this database, and false ever after. */
export async function claimFirstStart(tx: Tx): Promise<boolean> {
  const { numUpdatedRows } = await tx
    .updateTable("installation")
    .set({ demoConsidered: true })
    .where("demoConsidered", "=", false)
    .executeTakeFirst();
  return numUpdatedRows > 0n;
}

/** Workers can't see how the API is set up, so it tells them. */
export async function setReachable(db: Db, isReachable: boolean): Promise<void> {
  await db.updateTable("installation").set({ isReachable }).execute();
}

export async function isReachable(db: Db): Promise<boolean> {
  return (await db.selectFrom("installation").select("isReachable").executeTakeFirstOrThrow()).isReachable;
}

export function loadSite(db: Db): Promise<Site> {
  return db.selectFrom("installation").select(["name", "description"]).executeTakeFirstOrThrow();
}

/** Changes nothing, and gives undefined, if the site isn't as `expected`. */
export function updateSite(
  db: Db,
  changes: Partial<Site>,
  expected: Partial<Site>,
): Promise<Site | undefined> {
  return db
    .updateTable("installation")
    .set({ id: sql`id`, ...changes })
    .where((where) => where.and(expected))
    .returning(["name", "description"])
    .executeTakeFirst();
}
