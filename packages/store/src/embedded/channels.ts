import { statementsMentioning } from "./sql-text.ts";
import { BODY_START, stringsOf } from "./wire.ts";

const LISTEN = /^(un)?listen\b\s*(?:"((?:[^"]|"")+)"|([\w$\x80-\xff]+)|(\*))\s*$/i;

/** The channels that one connection listens to. The session listens to everyone's, and never stops. */
export class Channels {
  #committed = new Set<string>();
  #uncommitted: Set<string> | undefined;

  /** Notes a message's LISTEN and UNLISTEN statements, and disarms the latter in place. */
  intercept(message: Buffer): void {
    for (const { text, offset } of statementsMentioning(/listen/i, message)) {
      const match = LISTEN.exec(text);
      if (!match) continue;
      const [, stop, quoted, bare = "", all] = match;
      const bytes = quoted?.replaceAll('""', '"') ?? bare.replace(/[A-Z]/g, (letter) => letter.toLowerCase());
      const channel = Buffer.from(bytes, "latin1").toString("utf8", 0, 63);

      this.#uncommitted ??= new Set(this.#committed);
      if (all) this.#uncommitted.clear();
      else if (stop) this.#uncommitted.delete(channel);
      else this.#uncommitted.add(channel);

      if (stop) message.write(all ? "LISTEN _".padEnd(text.length) : "  ", offset);
    }
  }

  endTransaction(committed: boolean): void {
    if (committed && this.#uncommitted) this.#committed = this.#uncommitted;
    this.#uncommitted = undefined;
  }

  wants(notification: Buffer): boolean {
    const [channel = ""] = stringsOf(notification, BODY_START + 4);
    return this.#committed.has(channel);
  }
}
