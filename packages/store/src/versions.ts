import type { Problem } from "@hilltop/contract";
import type { Source } from "@hilltop/sandbox";
import { sql } from "kysely";
import type { BotRow } from "./bots.ts";
import { type Db, fromNow, type Tx } from "./db/connect.ts";
import type { VersionStatus } from "./db/tables.ts";
import { deleteMatches } from "./delete-matches.ts";
import { saveSource } from "./programs.ts";
import { costOf } from "./tasks/turns.ts";

/** A version that has taken this much of one job counts as slow. */
const SLOW_MS = 2000;

export async function setVersionStatus(
  tx: Tx,
  versionId: number,
  status: VersionStatus,
  problem: Problem | null = null,
): Promise<void> {
  await tx
    .updateTable("versions")
    .set({ status, problem: problem && JSON.stringify(problem), provisional: null, judgedAt: fromNow(0) })
    .where("id", "=", versionId)
    .execute();
}

export async function addVersion(
  tx: Tx,
  botId: string,
  uploaderId: string,
  source: Source,
): Promise<{ id: number; number: number }> {
  const programId = await saveSource(tx, uploaderId, source);
  const { rows } = await sql<{ id: number; number: number }>`
    with bot as (update bots set last_version = last_version + 1 where id = ${botId} returning id, last_version)
    insert into versions (bot_id, number, program_id) select *, ${programId} from bot returning id, number
  `.execute(tx);
  return rows[0] as (typeof rows)[number];
}

/** For a version that was never ranked. Its games go with it, and so does its bot if it has no other version. */
export async function deleteVersion(tx: Tx, { id, versionId, programId }: BotRow): Promise<void> {
  await deleteMatches(tx, sql`id in (select match_id from seats where version_id = ${versionId})`);
  await tx.deleteFrom("tallies").where("versionId", "=", versionId).execute();
  await tx.deleteFrom("versions").where("id", "=", versionId).execute();
  await tx.deleteFrom("programs").where("id", "=", programId).execute();
  if ((await versionsOf(tx, id)).length > 0) return;
  await tx.deleteFrom("webhooks").where("botId", "=", id).execute();
  await tx.deleteFrom("bots").where("id", "=", id).execute();
}

export type VersionState = Pick<ContenderRow, "id" | "status" | "problem" | "faults" | "provisional">;

export async function saveVersionStates(tx: Tx, states: readonly VersionState[]): Promise<void> {
  if (states.length === 0) return;
  await sql`
    update versions set status = given.status, problem = given.problem, faults = given.faults, provisional = given.provisional,
      judged_at = case when (versions.status, versions.problem, versions.faults) is not distinct from (given.status, given.problem, given.faults)
        then judged_at else clock_timestamp() end
    from jsonb_to_recordset(${JSON.stringify(states)}) as given (id integer, status text, problem jsonb, faults integer, provisional jsonb)
    where versions.id = given.id
  `.execute(tx);
}

export function versionsOf(db: Db, botId: string) {
  return db
    .selectFrom("versions")
    .innerJoin("programs", "programs.id", "versions.programId")
    .select(["versions.id as versionId", "versions.number", "status", "language", "wantedRuntime as runtime"])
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
      "runtime",
      "style",
      "needs",
      "jobCost",
    ])
    .select([
      "bots.name",
      "role",
      "bots.ownerId",
      sql<string>`coalesce(bots.team, users.name)`.as("author"),
      "isReference",
      "faults",
      "provisional",
    ])
    .select(sql<boolean>`coalesce(slow_until > now(), false)`.as("isOwnerSlow"))
    .select(sql<boolean>`coalesce(slow_until > now(), false) or job_cost >= ${costOf(SLOW_MS)}`.as("isSlow"))
    .where("arenaId", "=", arenaId)
    .where("status", "in", ["playing", "ranked", "disqualified"])
    .where("withdrawnAt", "is", null)
    .where("banReason", "is", null)
    .orderBy("versions.id")
    .execute();
}
