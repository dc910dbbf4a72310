// A child's end of its pipes. Everything blocks, so that a bot can wait for input inside a host callback.
import { readSync, writeSync } from "node:fs";
import { StringDecoder } from "node:string_decoder";

const NEWLINE = 10;

const chunk = Buffer.allocUnsafe(64 * 1024);
const decoder = new StringDecoder();
let unread = "";

/** The parent's next line, or null when it has hung up. */
export function receiveLine(): string | null {
  let line = "";
  for (;;) {
    const end = unread.indexOf("\n");
    if (end >= 0) {
      line += unread.slice(0, end);
      unread = unread.slice(end + 1);
      return line;
    }
    line += unread;
    const length = uninterrupted(() => readSync(0, chunk, 0, chunk.length, null));
    if (length === 0) return null;
    // Lines begin in ASCII, so with none begun the decoder holds nothing back.
    const isWholeLines = line === "" && chunk[length - 1] === NEWLINE;
    unread = isWholeLines ? chunk.toString("utf8", 0, length) : decoder.write(chunk.subarray(0, length));
  }
}

export function sendLine(text: string): void {
  const line = `${text}\n`;
  const length = Buffer.byteLength(line);
  let sent = uninterrupted(() => writeSync(1, line));
  while (sent < length) sent += uninterrupted(() => writeSync(1, Buffer.from(line), sent));
}

export const receive = <Message>(): Message | null => JSON.parse(receiveLine() ?? "null");
export const send = <Message>(message: Message): void => sendLine(JSON.stringify(message));

function uninterrupted(call: () => number): number {
  for (;;) {
    try {
      return call();
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EINTR") throw error;
    }
  }
}
