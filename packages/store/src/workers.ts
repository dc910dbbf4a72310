import type { Language, WorkerInfo } from "@hilltop/contract";
import { sql } from "kysely";
import { type Db, fromNow } from "./db/connect.ts";

/** A worker that has been silent for this long no longer counts. */
const SILENCE_MS = 30_000;

/** Nobody could report while Postgres was down, so silence counts from its start. */
const silentSince = sql<Date>`greatest(seen_at, pg_postmaster_start_time())`;

export interface WorkerProfile {
  id: string;
  name: string;
  slots: number;
  jailed: boolean;
  languages: Language[];
}

export async function markWorkerSeen(db: Db, worker: WorkerProfile): Promise<void> {
  await db
    .insertInto("workers")
    .values({ ...worker, languages: JSON.stringify(worker.languages) })
    .onConflict((conflict) => conflict.column("id").doUpdateSet({ seenAt: fromNow(0) }))
    .execute();
}

export async function removeWorker(db: Db, id: string): Promise<void> {
  await db.deleteFrom("workers").where("id", "=", id).execute();
}

export async function removeSilentWorkers(db: Db, silenceMs = SILENCE_MS): Promise<void> {
  await db.deleteFrom("workers").where(silentSince, "<=", fromNow(-silenceMs)).execute();
}

export async function liveWorkers(db: Db): Promise<WorkerInfo[]> {
  const rows = await db
    .selectFrom("workers")
    .selectAll()
    .where(silentSince, ">", fromNow(-SILENCE_MS))
    .orderBy("startedAt")
    .execute();
  return rows.map((row) => ({
    ...row,
    startedAt: row.startedAt.toISOString(),
    seenAt: row.seenAt.toISOString(),
  }));
}
