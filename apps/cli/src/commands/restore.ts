import { checkBackup, restoreBackup } from "@hilltop/store/backup/index";
import { readConfig } from "../config.ts";
import { userPath } from "../local/files.ts";
import { describeCounts, withDatabase } from "../server/database.ts";
import { printable } from "../terminal/output.ts";

export async function restore(file: string): Promise<void> {
  const { DATABASE_URL, HILLTOP_DATA_DIR } = readConfig("DATABASE_URL", "HILLTOP_DATA_DIR");
  const path = userPath(file);
  const header = await checkBackup(path);
  const { counts, skipped, migrated } = await withDatabase(DATABASE_URL, HILLTOP_DATA_DIR, (url) =>
    restoreBackup(url, path, header),
  );
  console.log(`Restored the backup of ${header.createdAt}: ${describeCounts(counts)}.`);
  if (migrated.length > 0) console.log(`Applied ${migrated.join(", ")}.`);
  if (skipped.length > 0)
    console.log(printable(`Left out tables that aren't Hilltop's: ${skipped.join(", ")}.`));
}
