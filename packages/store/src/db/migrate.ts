import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { runMigrations as migrateQueues } from "bullmq";
import { PG_MIGRATE_LOCK_ID, runner } from "node-pg-migrate";
import pg from "pg";

const folder = fileURLToPath(new URL("../../../../migrations", import.meta.url));

/** Brings the schema up to date, and returns the migrations that it ran. Any number of processes may call it. */
export function migrate(url: string): Promise<string[]> {
  return withClient(url, async (client) => {
    await beginSchemaChange(client);
    const applied = await applyMigrations(client);
    await client.query("commit");
    // Also with Redis, so that a host can do without it later.
    await migrateQueues(client);
    return applied;
  });
}

/** A connection of its own. Whatever `work` leaves uncommitted is rolled back. */
export async function withClient<Result>(
  url: string,
  work: (client: pg.Client) => Promise<Result>,
): Promise<Result> {
  const client = new pg.Client(url);
  // A lost connection also rejects the next query.
  client.on("error", () => {});
  await client.connect();
  try {
    return await work(client);
  } finally {
    await client.end();
  }
}

/** Opens a transaction in which nobody else migrates. */
export async function beginSchemaChange(client: pg.Client): Promise<void> {
  await client.query(`begin; select pg_advisory_xact_lock(${PG_MIGRATE_LOCK_ID})`);
  const known = knownMigrations();
  const unknown = (await appliedMigrations(client)).find((name) => !known.includes(name));
  if (unknown) {
    throw new Error(
      `This database was written by a newer Hilltop (it has the migration ${unknown}). Upgrade Hilltop to open it.`,
    );
  }
}

/** Runs the next `count` migrations, or all that are left, in the transaction of `beginSchemaChange`. */
export async function applyMigrations(client: pg.Client, count?: number): Promise<string[]> {
  // The runner would end the caller's transaction with its own.
  const query = (text: string, values?: unknown[]) =>
    client.query(/^(BEGIN|COMMIT|ROLLBACK)$/.test(text) ? "" : text, values);
  const applied = await runner({
    dbClient: { query } as pg.Client,
    dir: folder,
    direction: "up",
    count,
    migrationsTable: "migrations",
    singleTransaction: true,
    noLock: true,
    log: () => {},
  });
  return applied.map(({ name }) => name);
}

/** Drops all that our migrations made, and nothing else that the database may hold. */
export async function dropSchema(client: pg.Client): Promise<void> {
  for (const migration of await appliedMigrations(client)) {
    const text = readFileSync(join(folder, `${migration}.sql`), "utf8");
    const made = /^create (?:unlogged )?(table|view|function|type|sequence) (\w+)/gim;
    for (const [, kind, name] of text.matchAll(made)) {
      await client.query(`drop ${kind} if exists public.${name} cascade`);
    }
  }
  await client.query("drop table if exists public.migrations");
}

export function knownMigrations(): string[] {
  return readdirSync(folder)
    .map((file) => file.replace(/\.sql$/, ""))
    .sort();
}

export async function appliedMigrations(client: pg.Client): Promise<string[]> {
  const table = await client.query("select 1 where to_regclass('public.migrations') is not null");
  if (table.rowCount === 0) return [];
  const { rows } = await client.query<{ name: string }>("select name from public.migrations order by id");
  return rows.map(({ name }) => name);
}
