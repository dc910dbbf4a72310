// A child's end of its pipes. Everything blocks, so that a bot can wait for input inside a host callback.
import { readSync, writeSync } from "node:fs";

const NEWLINE = 10;
const chunk = Buffer.allocUnsafe(64 * 1024);
let unread = chunk.subarray(0, 0);

/** The parent's next message, or null when it has hung up. */
export function receive<Message>(): Message | null {
  const parts: Buffer[] = [];
  for (;;) {
    const end = unread.indexOf(NEWLINE);
    if (end >= 0) {
      const line = Buffer.concat([...parts, unread.subarray(0, end)]);
      unread = unread.subarray(end + 1);
      return JSON.parse(line.toString());
    }
    if (unread.length > 0) parts.push(Buffer.from(unread));
    const length = uninterrupted(() => readSync(0, chunk));
    if (length === 0) return null;
    unread = chunk.subarray(0, length);
  }
}

export function send<Message>(message: Message): void {
  const line = Buffer.from(`${JSON.stringify(message)}\n`);
  for (let sent = 0; sent < line.length; ) sent += uninterrupted(() => writeSync(1, line, sent));
}

function uninterrupted(call: () => number): number {
  for (;;) {
    try {
      return call();
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EINTR") throw error;
    }
  }
}
