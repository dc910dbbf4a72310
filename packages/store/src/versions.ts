import type { Problem } from "@hilltop/contract";
import type { Source } from "@hilltop/sandbox";
import type { Db, Tx } from "./db/connect.ts";
import type { VersionStatus } from "./db/tables.ts";
import { saveSource } from "./programs.ts";

export async function setVersionStatus(
  tx: Tx,
  versionId: number,
  status: VersionStatus,
  problem: Problem | null = null,
): Promise<void> {
  await tx
    .updateTable("versions")
    .set({ status, problem: problem && JSON.stringify(problem) })
    .where("id", "=", versionId)
    .execute();
}

export async function addVersion(tx: Tx, botId: string, number: number, source: Source): Promise<number> {
  const programId = await saveSource(tx, source);
  const version = await tx
    .insertInto("versions")
    .values({ botId, number, programId })
    .returning("id")
    .executeTakeFirstOrThrow();
  return version.id;
}

export function versionsOf(db: Db, botId: string) {
  return db
    .selectFrom("versions")
    .innerJoin("programs", "programs.id", "versions.programId")
    .select(["versions.id as versionId", "status", "language"])
    .where("botId", "=", botId)
    .execute();
}

export type ContenderRow = Awaited<ReturnType<typeof findContenders>>[number];

/** The versions that are owed matches, oldest first. Disqualified ones still are. */
export function findContenders(db: Db, arenaId: number) {
  return db
    .selectFrom("versions")
    .innerJoin("bots", "bots.id", "versions.botId")
    .innerJoin("users", "users.id", "bots.ownerId")
    .innerJoin("programs", "programs.id", "versions.programId")
    .select([
      "versions.id",
      "botId",
      "versions.number as version",
      "status",
      "problem",
      "language",
      "jobCost",
    ])
    .select(["bots.name", "role", "ownerId", "users.name as author"])
    .where("arenaId", "=", arenaId)
    .where("status", "in", ["playing", "ranked", "disqualified"])
    .where("withdrawnAt", "is", null)
    .where("banReason", "is", null)
    .orderBy("versions.id")
    .execute();
}
