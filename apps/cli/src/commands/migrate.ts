import { reachDatabase } from "@hilltop/store";
import { readConfig } from "../config.ts";
import { migrateOrExplain, requireDatabaseUrl } from "../server/database.ts";

export async function migrate(): Promise<void> {
  const { url } = await reachDatabase(requireDatabaseUrl(readConfig("DATABASE_URL")));
  const applied = await migrateOrExplain(url);
  console.log(applied.length > 0 ? `Applied ${applied.join(", ")}.` : "The database is up to date.");
}
