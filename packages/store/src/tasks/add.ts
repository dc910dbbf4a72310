import type { LanguageId } from "@hilltop/contract";
import { sql } from "kysely";
import { fromNow, type Tx } from "../db/connect.ts";
import { notify } from "../db/notifications.ts";
import { buildLane, REVISION_LANE, WEBHOOK_LANE } from "./lanes.ts";
import { nextTurn, URGENT_PRIORITY } from "./priority.ts";

export async function addBuild(
  tx: Tx,
  { language, ...build }: { arenaId: number; userId: string; versionId: number; language: LanguageId },
): Promise<void> {
  const priority = await nextTurn(tx, build.userId);
  await tx
    .insertInto("tasks")
    .values({ kind: "build", lane: buildLane(language), priority, ...build })
    .execute();
  await notify(tx, "tasks");
}

/** An arena has at most one such task, so a delay gathers many changes into one revision. */
export async function requestRevision(tx: Tx, arenaId: number, delayMs = 0): Promise<void> {
  await tx
    .insertInto("tasks")
    .values({
      kind: "revise",
      lane: REVISION_LANE,
      priority: URGENT_PRIORITY,
      arenaId,
      dueAt: fromNow(delayMs),
    })
    .onConflict((conflict) =>
      conflict
        .column("arenaId")
        .where(sql<boolean>`kind = 'revise'`)
        .doUpdateSet({ dueAt: sql`least(tasks.due_at, excluded.due_at)`, blocked: false }),
    )
    .execute();
  if (delayMs === 0) await notify(tx, "tasks");
}

export async function addDelivery(tx: Tx, arenaId: number, deliveryId: string): Promise<void> {
  await tx
    .insertInto("tasks")
    .values({ kind: "deliver", lane: WEBHOOK_LANE, priority: URGENT_PRIORITY, arenaId, deliveryId })
    .onConflict((conflict) =>
      conflict.column("deliveryId").doUpdateSet({ dueAt: fromNow(0), blocked: false }),
    )
    .execute();
  await notify(tx, "tasks");
}
