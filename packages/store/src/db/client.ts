import pg from "pg";

/** A connection of its own. Whatever `work` leaves uncommitted is rolled back. */
export async function withClient<Result>(
  url: string,
  work: (client: pg.Client) => Promise<Result>,
): Promise<Result> {
  const client = new pg.Client({ connectionString: url, connectionTimeoutMillis: 30_000 });
  // A lost connection also rejects the next query.
  client.on("error", () => {});
  try {
    await client.connect();
    return await work(client);
  } finally {
    await client.end();
  }
}

/** The first column of the first row. */
export async function queryValue<Value>(client: pg.ClientBase, text: string): Promise<Value> {
  const { rows } = await client.query<[Value]>({ text, rowMode: "array" });
  return rows[0]?.[0] as Value;
}
