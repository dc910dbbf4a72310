import type { Socket } from "node:net";
import { Channels } from "./channels.ts";
import { PreparedStatements } from "./prepared-statements.ts";
import { QueryError, type Session } from "./session.ts";
import { statementsMentioning } from "./sql-text.ts";
import { parseStartup, WELCOME } from "./startup.ts";
import {
  FROM_CLIENT,
  FROM_SERVER,
  makeFatalError,
  makeMessage,
  readMessages,
  stringsOf,
  typeOf,
} from "./wire.ts";

/** After one of these the client waits for an answer. */
const ENDS_BATCH = new Set<string>([FROM_CLIENT.query, FROM_CLIENT.sync, FROM_CLIENT.flush]);
const IDLE = makeMessage(FROM_SERVER.ready, Buffer.from("I"));

/** Serves a client until it leaves. Rejects only if the database itself has failed. */
export async function serveConnection(socket: Socket, session: Session): Promise<void> {
  // Writing to a client that has gone is harmless, and the reader notices that it has.
  socket.on("error", () => {});
  const connection = new Connection(socket, session);
  session.events.on("notification", connection.notify);
  try {
    await connection.serve();
  } catch (error) {
    if (!(error instanceof QueryError)) throw error;
    socket.write(makeFatalError("08004", error.message));
  }
  session.events.off("notification", connection.notify);
  await connection.cleanUp();
  socket.destroySoon();
}

class Connection {
  readonly #socket: Socket;
  readonly #session: Session;
  readonly #channels = new Channels();
  readonly #statements = new PreparedStatements();
  #settings = "";
  #changedSettings = false;
  /** Set from a batch's start until the session is idle again, which may be a whole transaction later. */
  #endTurn: (() => void) | undefined;

  constructor(socket: Socket, session: Session) {
    this.#socket = socket;
    this.#session = session;
  }

  readonly notify = (notification: Buffer): void => {
    if (this.#channels.wants(notification)) this.#socket.write(notification);
  };

  async serve(): Promise<void> {
    const messages = readMessages(this.#socket);
    const { value: packet } = await messages.next();
    const settings = packet && parseStartup(packet);
    if (settings === undefined) return;
    this.#settings = settings;
    this.#socket.write(WELCOME);

    const batch: Buffer[] = [];
    for await (const message of messages) {
      if (typeOf(message) === FROM_CLIENT.terminate) return;
      refuseCopyIn(message);
      this.#channels.intercept(message);
      batch.push(this.#statements.rename(message));
      if (ENDS_BATCH.has(typeOf(message))) await this.#run(batch.splice(0));
    }
  }

  async #run(batch: Buffer[]): Promise<void> {
    if (!this.#endTurn) {
      this.#endTurn = await this.#session.takeTurn();
      await this.#session.useSettings(this.#settings);
    }
    const replies = await this.#session.exchange(batch);
    const ofType = (type: string): Buffer[] => replies.filter((reply) => typeOf(reply) === type);
    const commands = ofType(FROM_SERVER.commandComplete).map((reply) => stringsOf(reply)[0]);
    const isIdle = replies.at(-1)?.equals(IDLE);

    this.#changedSettings ||= commands.includes("SET") || commands.includes("RESET");
    if (isIdle) {
      this.#channels.endTransaction(ofType(FROM_SERVER.error).length === 0 && !commands.includes("ROLLBACK"));
    }
    for (const reply of ofType(FROM_SERVER.notification)) this.#session.events.emit("notification", reply);
    this.#socket.write(Buffer.concat(replies.filter((reply) => typeOf(reply) !== FROM_SERVER.notification)));
    if (!isIdle) return;

    if (this.#changedSettings) this.#settings = await this.#session.saveSettings();
    this.#changedSettings = false;
    this.#endTurn();
    this.#endTurn = undefined;
  }

  async cleanUp(): Promise<void> {
    const closes = this.#statements.closeAll();
    if (!this.#endTurn && closes.length === 0) return;
    const endTurn = this.#endTurn ?? (await this.#session.takeTurn());
    await this.#session.rollBack();
    await this.#session.exchange([...closes, makeMessage(FROM_CLIENT.sync)]);
    if (this.#changedSettings) await this.#session.saveSettings();
    endTurn();
  }
}

/** PGlite can't wait for more input in the middle of a statement: it would take that for a lost client. */
function refuseCopyIn(message: Buffer): void {
  if (statementsMentioning(/stdin/i, message).some(({ text }) => /^copy\b.*\bfrom\s+stdin\b/is.test(text))) {
    throw new QueryError("the embedded database does not support COPY FROM STDIN");
  }
}
