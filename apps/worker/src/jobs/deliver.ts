import { STATUS_CODES } from "node:http";
import type { ArenaEvent } from "@hilltop/contract";
import * as store from "@hilltop/store";
import { chatMessage, type Reply, retryDelayMs, send, withJitter } from "@hilltop/webhooks";
import type { Job } from "../context.ts";

/** The answers after which nothing more may be sent. Chats say with 404 that a webhook has been deleted. */
const GONE = { standard: [410], discord: [401, 404, 410], slack: [404, 410] };

export const deliverWebhook: Job = async ({ db, metrics, allowPrivateWebhooks }, task, signal) => {
  const delivery = await store.findDelivery(db, task.deliveryId as string);
  if (!delivery) return;

  const startedAt = new Date();
  const reply: Reply = delivery.disabledReason
    ? { error: `Not sent, because the webhook is disabled: ${delivery.disabledReason}` }
    : await send(
        { ...delivery, payload: await bodyOf(db, task.arenaId, delivery) },
        { allowPrivate: allowPrivateWebhooks, signal },
      );
  signal.throwIfAborted();

  const { statusCode = null, error = null, retryAfter } = reply;
  const attempt = { at: startedAt.toISOString(), statusCode, error, durationMs: Date.now() - +startedAt };
  const delivered = statusCode !== null && statusCode >= 200 && statusCode < 300;
  const isGone = GONE[delivery.format].includes(statusCode ?? 0);
  const isOver = delivered || isGone || delivery.disabledReason !== null;
  const delayMs = isOver ? undefined : retryDelayMs(delivery.streak + 1, retryAfter);
  const status = delivered ? "delivered" : delayMs === undefined ? "failed" : "pending";

  // Webhook, delivery, task: the order in which deleting a webhook locks them.
  await db.transaction().execute(async (tx) => {
    if (isGone)
      await store.disableWebhook(
        tx,
        delivery.webhookId,
        `It answered ${statusCode} ${STATUS_CODES[statusCode ?? 0]}.`,
      );
    else if (delivered) await store.markWebhookWorking(tx, delivery.webhookId);
    else if (!isOver && status === "failed" && !delivery.hasWorkedSince) {
      await store.disableWebhook(tx, delivery.webhookId, "Every attempt has failed for three days.");
    }
    await store.recordAttempt(tx, delivery.id, attempt, status);
    await (delayMs === undefined
      ? store.finishTask(tx, task)
      : store.handBack(tx, task, { delayMs: withJitter(delayMs) }));
  });
  metrics.deliveries.inc({ outcome: delivered ? "delivered" : "failed" });
};

type Delivery = NonNullable<Awaited<ReturnType<typeof store.findDelivery>>>;

async function bodyOf(
  db: store.Db,
  arenaId: number,
  { format, payload, siteUrl }: Delivery,
): Promise<string> {
  if (format === "standard") return payload;
  const event: ArenaEvent = JSON.parse(payload);
  const bots = event.type === "rank.changed" ? event.data.changes : "botId" in event.data ? [event.data] : [];
  const authors = await store.authorsOf(
    db,
    bots.map(({ botId }) => botId),
  );
  return chatMessage(format, event, {
    siteUrl,
    authors,
    arenaTitle: (await store.findArena(db, { id: arenaId })).title,
  });
}
