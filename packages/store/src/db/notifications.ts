import { sql } from "kysely";
import pg from "pg";
import type { Db } from "./connect.ts";

/** `tasks`: there is new work, with the payload `deliver` for a delivery. `arenas`: the arena whose id is the payload has changed. */
export type Channel = "tasks" | "arenas";

const RECONNECT_MS = 1000;

/** An expression that notifies, for a statement that has other work too. */
export const notification = (channel: Channel, payload = "") =>
  sql<string>`pg_notify(${`hilltop_${channel}`}, ${payload})::text`;

/** Inside a transaction, this is sent when it commits. */
export async function notify(db: Db, channel: Channel, payload = ""): Promise<void> {
  await sql`select ${notification(channel, payload)}`.execute(db);
}

export interface Listener {
  close(): Promise<void>;
}

/** Notifications are lost while the database is away, so they may only speed up something that also polls. */
export function listen(url: string, channel: Channel, onNotification: (payload: string) => void): Listener {
  let client: pg.Client;
  let retry: NodeJS.Timeout | undefined;
  let opening: Promise<unknown>;
  let closed = false;

  const open = (): void => {
    const current = new pg.Client({ connectionString: url, connectionTimeoutMillis: 10_000 });
    const reopen = (): void => {
      if (closed || retry || client !== current) return;
      current.end().catch(() => {});
      retry = setTimeout(open, RECONNECT_MS);
    };
    [client, retry] = [current, undefined];
    current.on("error", reopen);
    current.on("notification", ({ payload }) => onNotification(payload ?? ""));
    opening = current
      .connect()
      .then(() => current.query(`listen hilltop_${channel}`))
      .catch(reopen);
  };
  open();

  return {
    async close() {
      closed = true;
      clearTimeout(retry);
      await opening;
      await client.end();
    },
  };
}
