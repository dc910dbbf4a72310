import { readConfig } from "../config.ts";
import { migrateOrExplain, requireDatabaseUrl } from "../server/parts.ts";

export async function migrate(): Promise<void> {
  const applied = await migrateOrExplain(requireDatabaseUrl(readConfig()));
  console.log(applied.length > 0 ? `Applied ${applied.join(", ")}.` : "The database is up to date.");
}
