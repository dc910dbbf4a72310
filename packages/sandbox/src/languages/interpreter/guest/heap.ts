import type { Memory } from "./web-assembly.ts";

const PAGE_BYTES = 64 * 1024;

/** An interpreter's WebAssembly memory. */
export class Heap {
  maxBytes = Number.POSITIVE_INFINITY;
  /** Whether the interpreter has been refused memory since the last restore. */
  hasRunOut = false;
  readonly #memory: Memory;

  constructor(memory: Memory) {
    this.#memory = memory;
    // Emscripten takes up to a fifth more than it needs.
    const grow = memory.grow.bind(memory);
    memory.grow = (pages) =>
      grow(Math.min(pages, Math.ceil((this.maxBytes - this.bytes.length) / PAGE_BYTES)));
  }

  get bytes(): Uint8Array {
    return new Uint8Array(this.#memory.buffer);
  }

  get view(): DataView {
    return new DataView(this.#memory.buffer);
  }

  mayGrowTo(bytes: number): boolean {
    this.hasRunOut ||= bytes > this.maxBytes;
    return bytes <= this.maxBytes;
  }

  /** A copy, without the zeros at the end. */
  image(): Uint8Array {
    const words = new Int32Array(this.#memory.buffer);
    let length = words.length;
    while (words[length - 1] === 0) length--;
    return this.bytes.slice(0, 4 * length);
  }

  restore(image: Uint8Array): void {
    this.bytes.fill(0, image.length).set(image);
    this.hasRunOut = false;
  }
}
