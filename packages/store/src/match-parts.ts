// The games of a long match, which wait here until all of its tasks are done. Call these with the arena's lock.
import { gunzipSync, gzipSync } from "node:zlib";
import type { GameRecord } from "@hilltop/match";
import type { Db, Tx } from "./db/connect.ts";

/**
 * Stores the games that a task has played from `from` on, and notes that it goes on at `next`. Returns false, and stores
 * nothing, if the task has gone or another worker has stored those games.
 */
export async function savePart(
  tx: Tx,
  taskId: number,
  from: number,
  next: number,
  games: readonly GameRecord[],
): Promise<boolean> {
  const task = await tx
    .updateTable("tasks")
    .set({ firstGame: next })
    .where((where) => where.and({ id: taskId, firstGame: from }))
    .returning("matchId")
    .executeTakeFirst();
  if (task?.matchId && games.length > 0) {
    const content = gzipSync(JSON.stringify(games), { level: 1 });
    await tx.insertInto("matchParts").values({ matchId: task.matchId, firstGame: from, content }).execute();
  }
  return task !== undefined;
}

export async function loadParts(db: Db, matchId: string): Promise<GameRecord[]> {
  const parts = await db
    .selectFrom("matchParts")
    .select("content")
    .where("matchId", "=", matchId)
    .orderBy("firstGame")
    .execute();
  return parts.flatMap(({ content }): GameRecord[] => JSON.parse(gunzipSync(content).toString()));
}

/** Drops the tasks of a match whose games all come after this one. */
export async function dropTasksAfter(tx: Tx, matchId: string, game: number): Promise<void> {
  await tx.deleteFrom("tasks").where("matchId", "=", matchId).where("lastGame", ">", game).execute();
}

export async function countTasks(tx: Tx, matchId: string): Promise<number> {
  return (await tx.selectFrom("tasks").select("id").where("matchId", "=", matchId).execute()).length;
}
