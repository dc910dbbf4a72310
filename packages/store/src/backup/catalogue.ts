// What a database holds, by its own account, so that a change of schema needs no change here.
import type pg from "pg";

export interface Column {
  name: string;
  type: string;
}

/** Every table's stored columns, less the list of migrations. BullMQ's schema is left out, as a queue is disposable. */
export async function listTables(client: pg.Client): Promise<Map<string, Column[]>> {
  const { rows } = await client.query<{ name: string; columns: Column[] }>(`
    select relname as name,
      json_agg(json_build_object('name', attname, 'type', format_type(atttypid, atttypmod)) order by attnum) as columns
    from pg_class join pg_attribute on attrelid = pg_class.oid
    where relnamespace = 'public'::regnamespace and relkind = 'r' and relname <> 'migrations'
      and attnum > 0 and not attisdropped and attgenerated = ''
    group by relname order by relname`);
  return new Map(rows.map(({ name, columns }) => [name, columns]));
}

/** The last value of each sequence, identities included. Null if it has given none. */
export async function listSequences(client: pg.Client): Promise<Map<string, string | null>> {
  const { rows } = await client.query<{ name: string; value: string | null }>(`
    select sequencename as name, last_value::text as value from pg_sequences
    where schemaname = 'public' and sequencename <> 'migrations_id_seq'`);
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
