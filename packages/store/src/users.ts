import { BLANK, type Credentials, type Page, type PageQuery, type User } from "@hilltop/contract";
import type { Db, Tx } from "./db/connect.ts";
import { pageByOffset } from "./db/paging.ts";
import { NotFound, Taken } from "./errors.ts";
import { hashSecret, makeSecret } from "./secrets.ts";

export async function createUser(tx: Tx, name: string): Promise<Credentials> {
  const token = makeSecret("ht");
  const nameKey = name
    .normalize("NFKC")
    .toLowerCase()
    .replace(BLANK, (blank) => (blank === " " ? blank : ""));
  const user = await tx
    .insertInto("users")
    .values({ name, nameKey, tokenHash: hashSecret(token) })
    .onConflict((conflict) => conflict.column("nameKey").doNothing())
    .returning(["id", "name"])
    .executeTakeFirst();
  if (!user) throw new Taken(`The name "${name}" is taken.`, "name");
  return { ...user, token };
}

export async function findUserByToken(db: Db, token: string): Promise<User | undefined> {
  const user = await db
    .selectFrom("users")
    .select(["id", "name"])
    .where("tokenHash", "=", hashSecret(token))
    .executeTakeFirst();
  return user && { ...user, admin: false };
}

/** The users that every installation has. Neither has a stored token. */
export async function builtInUser(db: Db, kind: "admin" | "house"): Promise<User> {
  const user = await db
    .selectFrom("users")
    .select(["id", "name"])
    .where("kind", "=", kind)
    .executeTakeFirstOrThrow();
  return { ...user, admin: true };
}

export async function replaceToken(db: Db, userId: string): Promise<Credentials> {
  const token = makeSecret("ht");
  const user = await db
    .updateTable("users")
    .set({ tokenHash: hashSecret(token) })
    .where("id", "=", userId)
    .where("kind", "=", "entrant")
    .returning(["id", "name"])
    .executeTakeFirst();
  if (!user) throw new NotFound("There is no such entrant. The admin's token is set by HILLTOP_ADMIN_TOKEN.");
  return { ...user, token };
}

export function listUsers(db: Db, page: PageQuery): Promise<Page<User>> {
  const query = db
    .selectFrom("users")
    .select(["id", "name"])
    .where("kind", "=", "entrant")
    .orderBy("createdAt")
    .orderBy("id");
  return pageByOffset(query, page, (user) => ({ ...user, admin: false }));
}
