import { CamelCasePlugin, Kysely, PostgresDialect, type RawBuilder, sql, type Transaction } from "kysely";
import pg from "pg";
import type { Tables } from "./tables.ts";

export type Db = Kysely<Tables>;

/**
 * Use nothing but the transaction until it ends. On the embedded database it holds the only session, so a
 * query on the pool would wait for ever.
 */
export type Tx = Transaction<Tables>;

export function connect(url: string, onError: (error: Error) => void): Db {
  const types = new pg.TypeOverrides();
  // Counts and serials stay far below 2^53.
  types.setTypeParser(pg.types.builtins.INT8, Number);
  const pool = new pg.Pool({ connectionString: url, types, max: 10, connectionTimeoutMillis: 30_000 });
  pool.on("error", onError);
  // A checked-out client that loses its server also rejects its query, and that is where it is handled.
  pool.on("connect", (client) => client.on("error", () => {}));
  return new Kysely<Tables>({
    dialect: new PostgresDialect({ pool }),
    plugins: [new CamelCasePlugin({ maintainNestedObjectKeys: true })],
  });
}

export async function ping(db: Db): Promise<void> {
  await sql`select 1`.execute(db);
}

/** The database's clock, which every process shares. */
export function fromNow(milliseconds: number): RawBuilder<Date> {
  return sql<Date>`now() + make_interval(secs => ${milliseconds / 1000})`;
}

/** For lists too long to be a parameter each. */
export function anyOf(ids: Iterable<number>): RawBuilder<number> {
  return sql<number>`any(${[...ids]}::bigint[])`;
}
