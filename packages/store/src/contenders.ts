import type { Db } from "./db/connect.ts";

export type ContenderRow = Awaited<ReturnType<typeof findContenders>>[number];

/** The versions that are owed a match against each other, oldest first. Disqualified ones still are. */
export function findContenders(db: Db, arenaId: number) {
  return db
    .selectFrom("versions")
    .innerJoin("bots", "bots.id", "versions.botId")
    .innerJoin("users", "users.id", "bots.ownerId")
    .innerJoin("programs", "programs.id", "versions.programId")
    .select(["versions.id", "botId", "versions.number as version", "status", "problem", "language"])
    .select(["bots.name", "role", "ownerId", "users.name as author"])
    .where("arenaId", "=", arenaId)
    .where("status", "in", ["playing", "ranked", "disqualified"])
    .where("withdrawnAt", "is", null)
    .where("banReason", "is", null)
    .orderBy("versions.id")
    .execute();
}
