import type { Program, Source } from "@hilltop/sandbox";
import type { Db, Tx } from "./db/connect.ts";

export async function saveSource(tx: Tx, { language, entry, files }: Source): Promise<number> {
  const { id } = await tx
    .insertInto("programs")
    .values({ language, entry })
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
    .select(["language", "entry"])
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

export async function saveProgram(db: Db, programId: number, { style, artefact }: Program): Promise<void> {
  await db
    .updateTable("programs")
    .set({ style, artefact: Buffer.from(artefact) })
    .where("id", "=", programId)
    .execute();
}

/** Undefined until it is built. */
export async function findProgram(db: Db, programId: number): Promise<Program | undefined> {
  const { language, style, artefact } = await db
    .selectFrom("programs")
    .select(["language", "style", "artefact"])
    .where("id", "=", programId)
    .executeTakeFirstOrThrow();
  return style && artefact ? { language, style, artefact } : undefined;
}

export async function loadProgram(db: Db, programId: number): Promise<Program> {
  const program = await findProgram(db, programId);
  if (!program) throw new Error(`Program ${programId} has not been built.`);
  return program;
}
