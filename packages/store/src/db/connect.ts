import { CamelCasePlugin, Kysely, PostgresDialect, type RawBuilder, sql, type Transaction } from "kysely";
import pg from "pg";
import type { Tables } from "./tables.ts";

export type Db = Kysely<Tables>;

/**
 * Use nothing but the transaction until it ends. On the embedded database it holds the only session, so a
 * query on the pool would wait for ever.
 */
export type Tx = Transaction<Tables>;

/**
 * With `silenceMs`, Postgres ends a transaction that has heard nothing from us for that long. Otherwise a process that
 * freezes or is cut off in one would keep its locks, and with them a whole arena.
 */
export function connect(url: string, onError: (error: Error) => void, silenceMs?: number): Db {
  const types = new pg.TypeOverrides();
  // Counts and serials stay far below 2^53.
  types.setTypeParser(pg.types.builtins.INT8, Number);
  const pool = new pg.Pool({
    connectionString: url,
    types,
    max: 10,
    connectionTimeoutMillis: 30_000,
    keepAlive: true,
    keepAliveInitialDelayMillis: 10_000,
    async onConnect(client) {
      // A checked-out client that loses its server also rejects its query, and that is where it is handled.
      client.on("error", () => {});
      // By a statement, since poolers refuse it as a start-up parameter.
      if (silenceMs) await client.query(`set idle_in_transaction_session_timeout = ${silenceMs}`);
    },
  });
  pool.on("error", onError);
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

/** Sends a list of ids as one parameter, since a statement may have only so many. */
export function anyOf(ids: Iterable<number>): RawBuilder<number> {
  return sql<number>`any(${[...ids]}::bigint[])`;
}
