import { sql } from "kysely";
import type { Tx } from "../db/connect.ts";

/** Lower goes first. Entrants' work takes turns from `FIRST_TURN` up, then come slow bots' matches, then reruns. */
export const URGENT_PRIORITY = 1;
const FIRST_TURN = 10;
export const SLOW_PRIORITY = 1_000_000;
export const RERUN_PRIORITY = 2_000_000_000;
/** About how many of a rerun's matches wait at once. Booking all of a large arena's would lock it for long. */
export const RERUN_WINDOW = 2000;

/**
 * The turn for a user's next task: after their own, and just after the turn now being served. Users with
 * waiting work thus alternate, however much of it each one has.
 */
export async function nextTurn(tx: Tx, userId: string): Promise<number> {
  const waiting = sql`not blocked and priority >= ${FIRST_TURN} and priority < ${SLOW_PRIORITY}`;
  const { turn } = await tx
    .selectNoFrom(
      sql<number>`greatest(
        ${FIRST_TURN},
        (select min(priority) + 1 from tasks where lease_until is null and ${waiting}),
        (select max(priority) + 1 from tasks where user_id = ${userId} and ${waiting})
      )`.as("turn"),
    )
    .executeTakeFirstOrThrow();
  return turn;
}

/** Lets an arena's waiting work start only when there is no other. */
export async function putLast(tx: Tx, arenaId: number): Promise<void> {
  await tx.updateTable("tasks").set({ priority: RERUN_PRIORITY }).where("arenaId", "=", arenaId).execute();
}
