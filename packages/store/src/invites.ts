import type { CreatedInvite, Invite, Page, PageQuery } from "@hilltop/contract";
import type { Db, Tx } from "./db/connect.ts";
import { pageByOffset } from "./db/paging.ts";
import { NotFound } from "./errors.ts";
import { hashSecret, makeSecret } from "./secrets.ts";

export async function createInvite(db: Db, note: string | null): Promise<CreatedInvite> {
  const code = makeSecret("inv");
  const { id } = await db
    .insertInto("invites")
    .values({ codeHash: hashSecret(code), note })
    .returning("id")
    .executeTakeFirstOrThrow();
  return { id, code };
}

/** False if the code is unknown, or has been used. */
export async function redeemInvite(tx: Tx, code: string, userId: string): Promise<boolean> {
  const invite = await tx
    .updateTable("invites")
    .set({ usedBy: userId })
    .where("codeHash", "=", hashSecret(code))
    .where("usedBy", "is", null)
    .returning("id")
    .executeTakeFirst();
  return invite !== undefined;
}

export async function revokeInvite(db: Db, id: string): Promise<void> {
  const { numDeletedRows } = await db
    .deleteFrom("invites")
    .where("id", "=", id)
    .where("usedBy", "is", null)
    .executeTakeFirst();
  if (numDeletedRows === 0n) throw new NotFound("There is no such unused invite.");
}

export function listInvites(db: Db, page: PageQuery): Promise<Page<Invite>> {
  const query = db
    .selectFrom("invites")
    .leftJoin("users", "users.id", "invites.usedBy")
    .select(["invites.id", "note", "users.name as usedBy", "invites.createdAt"])
    .orderBy("invites.createdAt")
    .orderBy("invites.id");
  return pageByOffset(query, page, (row) => ({ ...row, createdAt: row.createdAt.toISOString() }));
}
