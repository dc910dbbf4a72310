import { existsSync } from "node:fs";
import { join } from "node:path";
import { writeBackup } from "@hilltop/store/backup/index";
import { findRunningDatabase } from "@hilltop/store/embedded/address";
import { readConfig } from "../config.ts";
import { userPath } from "../local/files.ts";
import { describeCounts, withDatabase } from "../server/database.ts";

export async function backup(file: string): Promise<void> {
  const { DATABASE_URL, HILLTOP_DATA_DIR } = readConfig("DATABASE_URL", "HILLTOP_DATA_DIR");
  if (!DATABASE_URL && !existsSync(join(HILLTOP_DATA_DIR, "postgres"))) {
    throw new Error(`There is no database in ${HILLTOP_DATA_DIR}. Set HILLTOP_DATA_DIR or DATABASE_URL.`);
  }
  // So that no half-written file is left.
  const stopping = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => stopping.abort());

  const running = DATABASE_URL ?? (await findRunningDatabase(HILLTOP_DATA_DIR));
  const counts = await withDatabase(running, HILLTOP_DATA_DIR, (url) =>
    writeBackup(url, userPath(file), stopping.signal),
  );
  console.log(`Wrote ${file}: ${describeCounts(counts)}. It holds secrets, so keep it private.`);
}
