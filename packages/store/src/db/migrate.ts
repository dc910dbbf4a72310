import { readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { runMigrations as migrateQueues } from "bullmq";
import { runner } from "node-pg-migrate";
import pg from "pg";

const folder = fileURLToPath(new URL("../../../../migrations", import.meta.url));

/** Brings the schema up to date, and returns the migrations that it ran. Any number of processes may call it. */
export async function migrate(url: string): Promise<string[]> {
  const client = new pg.Client(url);
  await client.connect();
  try {
    await refuseNewerSchema(client);
    const applied = await runner({
      dbClient: client,
      dir: folder,
      direction: "up",
      migrationsTable: "migrations",
      singleTransaction: true,
      advisoryLockMode: "wait",
      log: () => {},
    });
    // Also with Redis, so that a host can do without it later.
    await migrateQueues(client);
    return applied.map(({ name }) => name);
  } finally {
    await client.end();
  }
}

async function refuseNewerSchema(client: pg.Client): Promise<void> {
  const table = await client.query("select 1 where to_regclass('public.migrations') is not null");
  if (table.rowCount === 0) return;
  const known = readdirSync(folder).map((file) => file.replace(/\.sql$/, ""));
  const { rows } = await client.query<{ name: string }>("select name from public.migrations");
  const unknown = rows.find(({ name }) => !known.includes(name));
  if (unknown) {
    throw new Error(
      `This database was written by a newer Hilltop (it has the migration ${unknown.name}). Upgrade Hilltop to open it.`,
    );
  }
}
