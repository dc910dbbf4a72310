import { ANSWER_CHARS } from "../../../limits.ts";
import { seededRandom } from "../../javascript/guest/random.ts";
import { GameOver } from "./ending.ts";
import type { FileSystem, Host } from "./types.ts";

/** A file whose reads and writes are ours. `read` returns how many bytes it has filled. */
export interface Device {
  read(into: Uint8Array): number;
  write(bytes: Uint8Array): void;
}

/**
 * Besides the usual ones, a driver has two. A read of `/dev/turn` gives the turn's input as a line, and a
 * line written there answers it and waits for the next turn. A line of JSON in `/dev/fault` ends the game.
 */
const NAMES = ["stdin", "stdout", "stderr", "null", "urandom", "turn", "fault"] as const;

export type Devices = Record<`/dev/${(typeof NAMES)[number]}`, Device>;

const CHUNK_BYTES = 16 * 1024;
const NULL: Device = { read: () => 0, write() {} };

/** The files stay empty. They are there to be opened. */
export function createDeviceFiles(fs: FileSystem): void {
  for (const name of NAMES) fs.writeFile(`/dev/${name}`, "");
}

export function openStandardStreams(fs: FileSystem): void {
  fs.open("/dev/stdin", "r");
  fs.open("/dev/stdout", "w");
  fs.open("/dev/stderr", "w");
}

export function makeDevices(host: Host, seed: string, isProgram: boolean): Devices {
  const random = seededRandom(seed);
  const end = (): never => {
    throw new GameOver();
  };
  const log = textWriter(host.log);
  return {
    "/dev/null": NULL,
    "/dev/stdin": isProgram ? { ...NULL, read: textReader(() => host.read() ?? end()) } : NULL,
    "/dev/stdout": { ...NULL, write: isProgram ? textWriter((text) => host.write(text) || end()) : log },
    "/dev/stderr": { ...NULL, write: log },
    "/dev/urandom": {
      ...NULL,
      read(into) {
        for (let index = 0; index < into.length; index++) into[index] = 256 * random();
        return into.length;
      },
    },
    "/dev/turn": {
      read: textReader(() => `${host.input()}\n`),
      write: lineWriter((line) => host.answer(line) || end()),
    },
    "/dev/fault": {
      ...NULL,
      write: lineWriter((line) => {
        host.fail(line);
        end();
      }),
    },
  };
}

function textReader(next: () => string): Device["read"] {
  let unread = new Uint8Array();
  return (into) => {
    if (unread.length === 0) unread = new TextEncoder().encode(next());
    const part = unread.subarray(0, into.length);
    into.set(part);
    unread = unread.subarray(part.length);
    return part.length;
  };
}

/** Once `take` returns false, the rest is dropped. */
function textWriter(take: (text: string) => boolean): Device["write"] {
  const decoder = new TextDecoder();
  let isOpen = true;
  return (bytes) => {
    for (let start = 0; isOpen && start < bytes.length; start += CHUNK_BYTES) {
      isOpen = take(decoder.decode(bytes.subarray(start, start + CHUNK_BYTES), { stream: true }));
    }
  };
}

function lineWriter(take: (line: string) => void): Device["write"] {
  let written = "";
  return textWriter((text) => {
    written += text;
    if (text.endsWith("\n") || written.length > ANSWER_CHARS) {
      const line = written.replace(/\n$/, "");
      written = "";
      take(line);
    }
    return true;
  });
}
