import { EventEmitter } from "node:events";
import type { PGlite } from "@electric-sql/pglite";
import { FROM_CLIENT, FROM_SERVER, makeMessage, parseError, splitMessages, typeOf } from "./wire.ts";

export class QueryError extends Error {}

/** PGlite's one session. Only whoever has the turn may use it, and must leave it outside any transaction. */
export class Session {
  /** Emits `notification` with each message of that type, for every connection to pick from. */
  readonly events = new EventEmitter<{ notification: [Buffer] }>().setMaxListeners(0);
  readonly #database: PGlite;
  #lastTurn: Promise<void> = Promise.resolve();
  #settings: string | undefined = "";

  constructor(database: PGlite) {
    this.#database = database;
  }

  /** Waits in line, and resolves to the function that ends the turn. */
  async takeTurn(): Promise<() => void> {
    const previous = this.#lastTurn;
    const { promise, resolve } = Promise.withResolvers<void>();
    this.#lastTurn = promise;
    await previous;
    return resolve;
  }

  /** Runs `work` with the database's only session to itself, under the default settings. */
  async withTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const endTurn = await this.takeTurn();
    try {
      await this.useSettings("");
      return await work();
    } finally {
      endTurn();
    }
  }

  /** Replaces the settings with those that these statements make. */
  async useSettings(statements: string): Promise<void> {
    if (statements === this.#settings) return;
    await this.query(`RESET ALL; ${statements}`);
    this.#settings = statements;
  }

  /** Reads the settings after a client has changed them, as statements for `useSettings`. */
  async saveSettings(): Promise<string> {
    const statements = await this.query(
      `SELECT format('SELECT pg_catalog.set_config(%L, %L, false);', name, setting)
       FROM pg_catalog.pg_settings WHERE source = 'session' AND name NOT LIKE 'transaction\\_%'`,
    );
    this.#settings = undefined;
    return statements.join("");
  }

  /** Sends a client's messages, and returns the replies. Throws if Postgres can't go on. */
  async exchange(messages: readonly Buffer[]): Promise<Buffer[]> {
    const chunks: Buffer[] = [];
    await this.#database.execProtocolRawStream(Buffer.concat(messages), {
      syncToFs: false,
      onRawData: (bytes) => chunks.push(Buffer.from(bytes)),
    });
    const replies = splitMessages(Buffer.concat(chunks));
    for (const { severity, text } of errorsIn(replies)) {
      if (severity !== "ERROR") throw new Error(`The embedded database has stopped: ${text}`);
    }
    return replies;
  }

  /** Runs our own SQL, and returns the first column of each row as text. */
  async query(sql: string): Promise<string[]> {
    const replies = await this.exchange([makeMessage(FROM_CLIENT.query, sql)]);
    const [error] = errorsIn(replies);
    if (error) throw new QueryError(error.text);
    return replies
      .filter((reply) => typeOf(reply) === FROM_SERVER.dataRow)
      .map((row) => row.toString("utf8", 11, 11 + row.readInt32BE(7)));
  }

  /** Undoes whatever a client left unfinished. */
  async rollBack(): Promise<void> {
    // Sync alone would commit half a batch, but after an error Postgres ignores everything else.
    const rollback = makeMessage(FROM_CLIENT.query, "ROLLBACK");
    await this.exchange([rollback, makeMessage(FROM_CLIENT.sync), rollback]);
  }
}

function errorsIn(replies: readonly Buffer[]): ReturnType<typeof parseError>[] {
  return replies.filter((reply) => typeOf(reply) === FROM_SERVER.error).map(parseError);
}
