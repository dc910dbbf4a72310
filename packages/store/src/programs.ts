import type { Program, Source } from "@hilltop/sandbox";
import { sql } from "kysely";
import type { Db, Tx } from "./db/connect.ts";
import { NotFound } from "./errors.ts";
import { freezeStart } from "./freeze.ts";

export const bytesOf = (files: Source["files"]): number =>
  files.values().reduce((sum, { length }) => sum + length, 0);

export async function saveSource(
  tx: Tx,
  ownerId: string,
  { language, entry, files, runtime = "auto", style = "auto" }: Source,
): Promise<number> {
  const rows = [...files].map(([path, content]) => sql`(${path}, ${Buffer.from(content)}::bytea)`);
  const saved = await sql<{ id: number }>`
    with program as (
      insert into programs (language, entry, owner_id, wanted_runtime, wanted_style, source_bytes)
      values (${language}, ${entry}, ${ownerId}, ${runtime}, ${style}, ${bytesOf(files)}) returning id
    ), files as (insert into program_files (program_id, path, content) select * from program, (values ${sql.join(rows)}) as given)
    select id from program
  `.execute(tx);
  return saved.rows[0]?.id as number;
}

export async function loadSource(db: Db, programId: number): Promise<Source> {
  const program = await db
    .selectFrom("programs")
    .select(["language", "entry", "wantedRuntime as runtime", "wantedStyle as style"])
    .where("id", "=", programId)
    .executeTakeFirstOrThrow();
  const files = await db
    .selectFrom("programFiles")
    .select(["path", "content"])
    .where("programId", "=", programId)
    .orderBy("path")
    .execute();
  return { ...program, files: new Map(files.map(({ path, content }) => [path, content])) };
}

/** Says how a source is run. Its language may have turned out to be another. */
export async function saveRuntime(
  db: Db,
  programId: number,
  program: Program,
  reason: string | null,
): Promise<void> {
  const { language, runtime = "isolate" } = program;
  await db
    .updateTable("programs")
    .set({ language, runtime, runtimeReason: reason })
    .where("id", "=", programId)
    .execute();
}

export async function saveProgram(
  db: Db,
  programId: number,
  { style, artefact, needs }: Program,
): Promise<void> {
  await db
    .updateTable("programs")
    .set({ style, artefact: Buffer.from(artefact), needs: needs ?? null })
    .where("id", "=", programId)
    .execute();
}

/** Undefined until it is built. */
export async function findProgram(db: Db, programId: number): Promise<Program | undefined> {
  const { language, style, artefact, runtime, needs } = await db
    .selectFrom("programs")
    .select(["language", "style", "artefact", "runtime", "needs"])
    .where("id", "=", programId)
    .executeTakeFirstOrThrow();
  return style && artefact
    ? { language, style, artefact, runtime: runtime ?? undefined, needs: needs ?? undefined }
    : undefined;
}

export async function loadProgram(db: Db, programId: number): Promise<Program> {
  const program = await findProgram(db, programId);
  if (!program) throw new Error(`Program ${programId} has not been built.`);
  return program;
}

/** The bytes that sources and built bots take: those of one user, or else all. */
export async function storageUsed(db: Db, ownerId?: string): Promise<number> {
  const { bytes } = await db
    .selectFrom("programs")
    .select(sql<number>`coalesce(sum(source_bytes + coalesce(octet_length(artefact), 0)), 0)`.as("bytes"))
    .where((where) => where.and({ ownerId }))
    .executeTakeFirstOrThrow();
  return bytes;
}

/** Keeps the uploads of a user, and of their partners in this arena, in single file, so that their quotas are exact. */
export async function lockUploaders(tx: Tx, userId: string, arenaId: number): Promise<void> {
  const { rows } = await sql<{ id: string; isErased: boolean }>`
    select id, is_erased from users where id = any(${userId}::uuid || array(
      select user_id from members
      where arena_id = ${arenaId} and team_id = (select team_id from members where arena_id = ${arenaId} and user_id = ${userId})
    )) order by id for no key update
  `.execute(tx);
  if (rows.some(({ id, isErased }) => id === userId && isErased))
    throw new NotFound("This account has been erased.");
}

/** A replaced version never plays again, so only its source is kept. A try, a challenge or a round may still be waiting for it, and tries meet a frozen board's. */
export async function dropReplacedBuilds(db: Db): Promise<void> {
  await sql`
    update programs set artefact = null from versions
    where program_id = programs.id and status = 'replaced' and artefact is not null and bot_id not in (select id from bots where is_erased)
      and not exists (select from tries where opponent_version_id = versions.id and status = 'running')
      and not exists (select from bots join arenas on arenas.id = arena_id where bots.id = bot_id and judged_at > ${freezeStart})
      and not exists (select from challenges where finished_at is null and versions.id = any(version_ids))
      and not exists (select from tasks join matches on matches.id = match_id where versions.id = any(version_ids))
  `.execute(db);
}
