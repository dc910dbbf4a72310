import { randomBytes } from "node:crypto";
import type { CreatedWebhook, Page, PageQuery, User, Webhook } from "@hilltop/contract";
import { lockArena } from "./arenas.ts";
import type { Db, Tx } from "./db/connect.ts";
import { pageByOffset } from "./db/paging.ts";
import { NotFound } from "./errors.ts";

/** A user's own webhooks; for the admin, everyone's. */
function selectWebhooks(db: Db, user: User) {
  return db
    .selectFrom("webhooks")
    .innerJoin("users", "users.id", "webhooks.ownerId")
    .select([
      "webhooks.id",
      "arenaId",
      "url",
      "users.name as owner",
      "botId",
      "top",
      "disabledReason",
      "webhooks.createdAt",
    ])
    .$if(!user.admin, (query) => query.where("ownerId", "=", user.id));
}

export type WebhookRow = Awaited<ReturnType<typeof findWebhook>>;

export async function findWebhook(db: Db, user: User, arenaId: number, id: string) {
  const webhook = await selectWebhooks(db, user)
    .where("arenaId", "=", arenaId)
    .where("webhooks.id", "=", id)
    .executeTakeFirst();
  if (!webhook) throw new NotFound("You have no such webhook in this arena.");
  return webhook;
}

export function listWebhooks(db: Db, user: User, arenaId: number, page: PageQuery): Promise<Page<Webhook>> {
  const query = selectWebhooks(db, user)
    .where("arenaId", "=", arenaId)
    .orderBy("webhooks.createdAt")
    .orderBy("webhooks.id");
  return pageByOffset(query, page, (row) => ({
    ...row,
    disabled: row.disabledReason !== null,
    createdAt: row.createdAt.toISOString(),
  }));
}

export async function createWebhook(
  tx: Tx,
  user: User,
  webhook: { arenaId: number; url: string; botId: string | null; top: number | null },
): Promise<CreatedWebhook> {
  return tx
    .insertInto("webhooks")
    .values({ ...webhook, ownerId: user.id, secret: `whsec_${randomBytes(32).toString("base64")}` })
    .returning(["id", "secret"])
    .executeTakeFirstOrThrow();
}

export async function deleteWebhook(tx: Tx, webhook: WebhookRow): Promise<void> {
  // A revision may be writing deliveries for it.
  await lockArena(tx, webhook.arenaId);
  await tx.deleteFrom("webhooks").where("id", "=", webhook.id).execute();
}
