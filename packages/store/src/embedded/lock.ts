import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";

const SQLITE_BUSY = 5;

/** Long enough for a process that was killed a moment ago to be gone. */
const PATIENCE_MS = 1000;

/**
 * Keeps other processes out of a data folder, and returns what lets them in again. Node has no file locks,
 * but SQLite takes one, and the system frees it however this process ends.
 */
export function lockDataDir(dataDir: string): () => void {
  mkdirSync(dataDir, { recursive: true, mode: 0o700 });
  let lock: DatabaseSync | undefined;
  try {
    lock = new DatabaseSync(join(dataDir, "postgres.lock"), { timeout: PATIENCE_MS });
    lock.exec("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE");
    return lock.close.bind(lock);
  } catch (cause) {
    lock?.close();
    const { errcode, message } = cause as Error & { errcode?: number };
    throw new Error(
      errcode === SQLITE_BUSY
        ? `Another Hilltop process is using ${dataDir}. Stop it, or set HILLTOP_DATA_DIR to another folder.`
        : `Could not lock the data folder ${dataDir}: ${message}.`,
      { cause },
    );
  }
}
