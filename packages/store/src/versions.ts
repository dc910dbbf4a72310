import type { Verdict } from "@hilltop/contest";
import type { Source } from "@hilltop/sandbox";
import { sql } from "kysely";
import { author } from "./bots.ts";
import type { Db, Tx } from "./db/connect.ts";
import { saveSource } from "./programs.ts";
import { costOf } from "./tasks/turns.ts";

/** A version that has taken this much of one job counts as slow. */
const SLOW_MS = 2000;

export async function addVersion(
  tx: Tx,
  botId: string,
  uploaderId: string,
  source: Source,
  note: string | null = null,
): Promise<{ id: number; number: number }> {
  const programId = await saveSource(tx, uploaderId, source);
  const { rows } = await sql<{ id: number; number: number }>`
    with bot as (update bots set last_version = last_version + 1 where id = ${botId} returning id, last_version)
    insert into versions (bot_id, number, program_id, note) select *, ${programId}, ${note} from bot returning id, number
  `.execute(tx);
  return rows[0] as (typeof rows)[number];
}

/** Gives a new bot another's version, as it was built and under the same number. The copy takes none of its owner's room. */
export async function copyVersion(
  tx: Tx,
  from: { botId: string; version: number },
  botId: string,
): Promise<void> {
  const columns = sql`language, entry, style, artefact, source_bytes, wanted_runtime, wanted_style, runtime, runtime_reason, needs`;
  await sql`
    with old as (select * from versions where bot_id = ${from.botId} and number = ${from.version}),
    program as (insert into programs (${columns}) select ${columns} from programs where id = (select program_id from old) returning id),
    files as (
      insert into program_files (program_id, path, content)
      select program.id, path, content from program, old join program_files using (program_id)
    ), bot as (
      update bots set last_version = ${from.version}, description = (select description from bots where id = ${from.botId}) where id = ${botId}
    )
    insert into versions (bot_id, number, program_id, note, status, job_cost, created_at)
    select ${botId}, number, program.id, note, 'playing', job_cost, created_at from old, program
  `.execute(tx);
}

/** `at` dates a change of status, problem or faults, so that a freeze can hide it. */
export async function saveVerdicts(tx: Tx, states: readonly Verdict[], at: Date): Promise<void> {
  if (states.length === 0) return;
  await sql`
    update versions set status = given.status, problem = given.problem, faults = given.faults, provisional = given.provisional,
      judged_at = case when (versions.status, versions.problem, versions.faults) is not distinct from (given.status, given.problem, given.faults)
        then judged_at else ${at} end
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

export type CompetitorRow = Awaited<ReturnType<typeof findCompetitors>>[number];

/** The versions that are owed matches, oldest first. */
export function findCompetitors(db: Db, arenaId: number) {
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
      "faults",
      "provisional",
    ])
    .select([
      "bots.name",
      "role",
      "bots.ownerId",
      author.as("author"),
      "isReference",
      "bots.isErased",
      "earlierRank",
    ])
    .select([
      "language",
      "runtime",
      "style",
      "needs",
      "jobCost",
      sql<boolean>`artefact is not null`.as("canPlay"),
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
