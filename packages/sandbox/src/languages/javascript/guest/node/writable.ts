import { Buffer } from "buffer/index.js";
import { EventEmitter } from "eventemitter3";

export const textOf = (data: unknown): string =>
  data instanceof Uint8Array ? Buffer.from(data).toString() : `${data}`;

/** A stream that has written everything by the time `write` returns. */
export class Writable extends EventEmitter {
  readonly fd: number;
  readonly #sink: (text: string) => unknown;

  constructor(fd: number, sink: (text: string) => unknown) {
    super();
    this.fd = fd;
    this.#sink = sink;
  }

  write(data: unknown, ...rest: unknown[]): boolean {
    this.#sink(textOf(data));
    const done = rest.at(-1);
    if (typeof done === "function") queueMicrotask(() => done());
    return true;
  }

  end(data?: unknown): void {
    if (data !== undefined && typeof data !== "function") this.write(data);
  }

  /** Node has none, but the official Ants starter calls it. */
  flush(): void {}
}
