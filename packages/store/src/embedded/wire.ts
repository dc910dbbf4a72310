// As much of Postgres's wire protocol as the bridge needs. A message is a type, a length and a body.
import type { Socket } from "node:net";

export const FROM_CLIENT = {
  bind: "B",
  close: "C",
  describe: "D",
  flush: "H",
  parse: "P",
  query: "Q",
  sync: "S",
  terminate: "X",
} as const;

export const FROM_SERVER = {
  notification: "A",
  commandComplete: "C",
  dataRow: "D",
  error: "E",
  backendKey: "K",
  authentication: "R",
  parameter: "S",
  ready: "Z",
} as const;

export const BODY_START = 5;

export function typeOf(message: Buffer): string {
  return message.toString("latin1", 0, 1);
}

/** The NUL-terminated strings in a message, from byte `start`. */
export function stringsOf(message: Buffer, start = BODY_START): string[] {
  return message.toString("utf8", start).split("\0");
}

export function makeMessage(type: string, ...parts: (string | Uint8Array)[]): Buffer {
  const body = parts.map((part) => (typeof part === "string" ? Buffer.from(`${part}\0`) : part));
  const message = Buffer.concat([Buffer.alloc(BODY_START, type), ...body]);
  message.writeInt32BE(message.length - 1, 1);
  return message;
}

export function makeFatalError(code: string, text: string): Buffer {
  return makeMessage(FROM_SERVER.error, "SFATAL", "VFATAL", `C${code}`, `M${text}`, "");
}

export function parseError(message: Buffer): { severity: string; text: string } {
  const field = (tag: string): string => stringsOf(message).find((text) => text[0] === tag) ?? "";
  return { severity: field("V").slice(1), text: field("M").slice(1) };
}

export function splitMessages(bytes: Buffer): Buffer[] {
  const messages: Buffer[] = [];
  for (let start = 0; start < bytes.length; ) {
    const end = start + 1 + bytes.readInt32BE(start + 1);
    messages.push(bytes.subarray(start, end));
    start = end;
  }
  return messages;
}

/** A client's messages, until it hangs up or sends nonsense. The first, its start-up packet, has no type. */
export async function* readMessages(socket: Socket): AsyncGenerator<Buffer, void> {
  let chunks: Buffer[] = [];
  let buffered = 0;
  let typeLength = 0;
  let needed = 4;
  try {
    for await (const chunk of socket.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
      chunks.push(chunk);
      buffered += chunk.length;
      if (buffered < needed) continue;
      let rest = Buffer.concat(chunks);
      while (rest.length >= typeLength + 4) {
        needed = typeLength + rest.readInt32BE(typeLength);
        if (needed < typeLength + 4) return;
        if (rest.length < needed) break;
        yield rest.subarray(0, needed);
        rest = rest.subarray(needed);
        typeLength = 1;
        needed = BODY_START;
      }
      chunks = [rest];
      buffered = rest.length;
    }
  } catch {
    // A reset is one more way to hang up.
  }
}
