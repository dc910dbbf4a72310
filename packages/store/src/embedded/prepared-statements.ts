import { BODY_START, FROM_CLIENT, makeMessage, typeOf } from "./wire.ts";

/** In Describe and Close, this byte says that the name is a statement's and not a portal's. */
const STATEMENT = Buffer.from("S");

let lastId = 0;

/** Keeps one connection's named statements apart from the others', by prefixing their names. */
export class PreparedStatements {
  readonly #prefix = `${++lastId}:`;
  readonly #names = new Set<string>();

  rename(message: Buffer): Buffer {
    const start = nameOffset(message);
    if (start === undefined || message[start] === 0) return message;
    const end = message.indexOf(0, start);
    const name = this.#prefix + message.toString("utf8", start, end);
    this.#names.add(name);
    return makeMessage(typeOf(message), message.subarray(BODY_START, start), name, message.subarray(end + 1));
  }

  /** The messages that free all of this connection's prepared statements. */
  closeAll(): Buffer[] {
    return [...this.#names].map((name) => makeMessage(FROM_CLIENT.close, STATEMENT, name));
  }
}

function nameOffset(message: Buffer): number | undefined {
  switch (typeOf(message)) {
    case FROM_CLIENT.parse:
      return BODY_START;
    case FROM_CLIENT.bind:
      return message.indexOf(0, BODY_START) + 1;
    case FROM_CLIENT.describe:
    case FROM_CLIENT.close:
      return message[BODY_START] === STATEMENT[0] ? BODY_START + 1 : undefined;
    default:
      return undefined;
  }
}
