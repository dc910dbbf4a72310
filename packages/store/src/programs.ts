import type { Program, Source } from "@hilltop/sandbox";
import { sql } from "kysely";
import type { Db, Tx } from "./db/connect.ts";

export const bytesOf = (files: Source["files"]): number =>
  files.values().reduce((sum, { length }) => sum + length, 0);

export async function saveSource(
  tx: Tx,
  ownerId: string,
  { language, entry, files, runtime = "auto" }: Source,
): Promise<number> {
  const { id } = await tx
    .insertInto("programs")
    .values({ language, entry, ownerId, wantedRuntime: runtime, sourceBytes: bytesOf(files) })
    .returning("id")
    .executeTakeFirstOrThrow();
  await tx
    .insertInto("programFiles")
    .values([...files].map(([path, content]) => ({ programId: id, path, content: Buffer.from(content) })))
    .execute();
  return id;
}

export async function loadSource(db: Db, programId: number): Promise<Source> {
  const program = await db
    .selectFrom("programs")
    .select(["language", "entry", "wantedRuntime as runtime"])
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

/** The bytes that sources and built bots take, of one user and of all. It locks the user, so their figure stays true. */
export async function storageUsed(tx: Tx, ownerId: string): Promise<{ own: number; all: number }> {
  await tx.selectFrom("users").select("id").where("id", "=", ownerId).forNoKeyUpdate().execute();
  const bytes = sql`source_bytes + coalesce(octet_length(artefact), 0)`;
  return tx
    .selectFrom("programs")
    .select(sql<number>`coalesce(sum(${bytes}) filter (where owner_id = ${ownerId}), 0)`.as("own"))
    .select(sql<number>`coalesce(sum(${bytes}), 0)`.as("all"))
    .executeTakeFirstOrThrow();
}

/** A replaced version never plays again, so only its source is kept. A try or a round may still be waiting for it, and tries meet a frozen board's. */
export async function dropReplacedBuilds(db: Db): Promise<void> {
  await sql`
    update programs set artefact = null from versions
    where program_id = programs.id and status = 'replaced' and artefact is not null
      and not exists (select from tries where opponent_version_id = versions.id and status = 'running')
      and not exists (select from bots join arenas on arenas.id = arena_id where bots.id = bot_id and judged_at > freezes_at and not is_revealed)
      and not exists (select from tasks join matches on matches.id = match_id where versions.id = any(version_ids))
  `.execute(db);
}
