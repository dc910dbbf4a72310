import { type Account, nameKeyOf, type Page, type PageQuery, type User } from "@hilltop/contract";
import { sql } from "kysely";
import type { Db, Tx } from "./db/connect.ts";
import { pageByOffset } from "./db/paging.ts";
import { NotFound, Taken } from "./errors.ts";

const taken = (name: string) => new Taken(`The name "${name}" is taken.`, "name");

/** Makes these users, or renames those who exist. */
export async function saveUsers(tx: Tx, users: readonly { id: string; name: string }[]): Promise<void> {
  if (users.length === 0) return;
  await tx
    .insertInto("users")
    .values(users.map(({ id, name }) => ({ id, name, nameKey: nameKeyOf(name) })))
    .onConflict((conflict) =>
      conflict
        .column("id")
        .doUpdateSet({ name: sql`excluded.name`, nameKey: sql`excluded.name_key` })
        .where("users.isErased", "=", false),
    )
    .execute()
    .catch((error) => {
      if (error.code !== "23505") throw error;
      throw users.length === 1
        ? taken(`${users[0]?.name}`)
        : new Taken("Someone has just taken one of these names. Try again.", "name");
    });
}

export async function createUser(tx: Tx, name: string, passwordHash?: string): Promise<User> {
  const user = await tx
    .insertInto("users")
    .values({ name, nameKey: nameKeyOf(name), passwordHash })
    .onConflict((conflict) => conflict.column("nameKey").doNothing())
    .returning(["id", "name"])
    .executeTakeFirst();
  if (!user) throw taken(name);
  return { ...user, admin: false };
}

/** For people who didn't choose their name here: each name as it is, or with a number if another user has it. */
export async function freeNames(db: Db, wanted: readonly { id?: string; name: string }[]): Promise<string[]> {
  const stemOf = (name: string): string => name.slice(0, 70).toWellFormed();
  const keys = wanted.flatMap(({ name }) => [name, stemOf(name)]).map(nameKeyOf);
  const { rows } = await sql<{ id: string; nameKey: string }>`
    select id, name_key from users where name_key = any(${keys}) or regexp_replace(name_key, ' [0-9]+$', '') = any(${keys})
  `.execute(db);
  const holders = new Map(rows.map(({ id, nameKey }) => [nameKey, id]));
  return wanted.map(({ id, name }) => {
    let free = name;
    for (let number = 2; (holders.get(nameKeyOf(free)) ?? id) !== id; number++)
      free = `${stemOf(name)} ${number}`;
    holders.set(nameKeyOf(free), "this list");
    return free;
  });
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

const selectAccounts = (db: Db) =>
  db
    .selectFrom("users")
    .select(["id", "name", "passwordHash", "suspensionReason", sql<boolean>`kind = 'admin'`.as("admin")])
    .select(sql<boolean>`password_hash is not null`.as("hasPassword"))
    .select(
      sql<string[]>`array(select issuer from identities where user_id = users.id order by 1)`.as("providers"),
    )
    .where("isErased", "=", false)
    .where("kind", "!=", "house");

export type AccountRow = Account & { passwordHash: string | null };

export async function findAccount(db: Db, id: string): Promise<AccountRow> {
  const account = await selectAccounts(db).where("id", "=", id).executeTakeFirst();
  if (!account) throw new NotFound("There is no such user.");
  return account;
}

/** Any user but the admin, whose account is set by the server's variables. */
export async function findEntrant(db: Db, id: string): Promise<AccountRow> {
  const account = await findAccount(db, id);
  if (account.admin)
    throw new NotFound("There is no such entrant. The admin's token is set by HILLTOP_ADMIN_TOKEN.");
  return account;
}

export function makersIn(db: Db, arenaId: number): Promise<{ userId: string; name: string }[]> {
  return db
    .selectFrom("users")
    .select(["id as userId", "name"])
    .where("kind", "=", "entrant")
    .where("id", "in", db.selectFrom("bots").select("ownerId").where("arenaId", "=", arenaId))
    .execute();
}

export function findAccountNamed(db: Db, name: string): Promise<AccountRow | undefined> {
  return selectAccounts(db).where("nameKey", "=", nameKeyOf(name)).executeTakeFirst();
}

export function listUsers(db: Db, page: PageQuery & { search?: string | undefined }): Promise<Page<Account>> {
  return pageByOffset(
    selectAccounts(db)
      .where("kind", "=", "entrant")
      .where(sql<boolean>`strpos(name_key, ${nameKeyOf(page.search ?? "")}) > 0`)
      .orderBy("createdAt")
      .orderBy("id"),
    page,
    (user) => user,
  );
}

export async function updateUser(
  db: Db,
  id: string,
  changes: { passwordHash: string } | { suspensionReason: string | null },
): Promise<void> {
  await db.updateTable("users").set(changes).where("id", "=", id).execute();
}

export interface Identity {
  issuer: string;
  subject: string;
}

export async function findUserIdOf(db: Db, identity: Identity): Promise<string | undefined> {
  const row = await db
    .selectFrom("identities")
    .select("userId")
    .where((where) => where.and(identity))
    .executeTakeFirst();
  return row?.userId;
}

export async function linkIdentity(tx: Tx, userId: string, identity: Identity): Promise<void> {
  await tx
    .insertInto("identities")
    .values({ ...identity, userId })
    .execute();
}
