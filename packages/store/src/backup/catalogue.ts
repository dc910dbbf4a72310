// Our tables as the database describes them, so that a change of schema needs no change here. Each function expects a
// transaction in our schema.
import type pg from "pg";
import { madeBy } from "../db/migrate.ts";

export interface Column {
  name: string;
  type: string;
}

/**
 * The stored columns of each table that these migrations made. BullMQ's tables are left out, as a queue is disposable,
 * and so are those of other programs.
 */
export async function listTables(client: pg.Client, migrations: string[]): Promise<Map<string, Column[]>> {
  const names = madeBy(migrations).flatMap(({ kind, name }) => (kind === "table" ? name : []));
  // The cast fails if a table is missing, and so a backup can't quietly lack one.
  const { rows } = await client.query<{ name: string; columns: Column[] }>(
    `select name,
       json_agg(json_build_object('name', attname, 'type', format_type(atttypid, atttypmod)) order by attnum) as columns
     from unnest($1::text[]) as name join pg_attribute on attrelid = name::regclass
     where attnum > 0 and not attisdropped and attgenerated = ''
     group by name order by name collate "C"`,
    [names],
  );
  return new Map(rows.map(({ name, columns }) => [name, columns]));
}

/** The last value of each sequence that numbers the rows of these tables. Null if it has given none. */
export async function listSequences(
  client: pg.Client,
  tables: string[],
): Promise<Map<string, string | null>> {
  const { rows } = await client.query<{ name: string; value: string | null }>(
    `select relname as name, pg_sequence_last_value(pg_class.oid)::text as value
     from pg_depend join pg_class on pg_class.oid = objid and classid = 'pg_class'::regclass
     where relkind = 'S' and refobjid = any($1::regclass[])`,
    [tables],
  );
  return new Map(rows.map(({ name, value }) => [name, value]));
}

/** Lets rows arrive in any order and set nothing off. The function that it returns checks them all at once. */
export async function suspendRules(client: pg.Client, tables: string[]): Promise<() => Promise<void>> {
  const { rows } = await client.query<{ suspend: string; resume: string }>(
    `with ours as (select quote_ident(name)::regclass as id from unnest($1::text[]) as name)
     select format('alter table %s drop constraint %I', id, conname) as suspend,
       format('alter table %s add constraint %I %s', id, conname, pg_get_constraintdef(oid)) as resume
     from ours join pg_constraint on conrelid = id where contype = 'f'
     union all
     select format('alter table %s disable trigger user', id), format('alter table %s enable trigger user', id)
     from ours`,
    [tables],
  );
  await client.query(rows.map(({ suspend }) => suspend).join(";"));
  return async () => void (await client.query(rows.map(({ resume }) => resume).join(";")));
}
