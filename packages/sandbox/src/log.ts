import { LOG_BYTES, MARK_BYTES } from "./limits.ts";
import { safeText } from "./text.ts";

/** Room for one kind of line. */
class Room {
  isFull = false;
  readonly #cutNote: string;
  #bytesLeft: number;

  constructor(name: string, bytes: number) {
    this.#cutNote = `\n[${name} cut at ${bytes / 1024} KB]\n`;
    this.#bytesLeft = bytes - this.#cutNote.length;
  }

  /** What fits of the text. */
  take(text: string): string {
    if (this.isFull) return "";
    // `encodeInto` stops before a character that doesn't fit.
    const { read, written } = new TextEncoder().encodeInto(
      text,
      Buffer.allocUnsafe(Math.min(this.#bytesLeft, 3 * text.length)),
    );
    this.#bytesLeft -= written;
    this.isFull = read < text.length;
    return text.slice(0, read) + (this.isFull ? this.#cutNote : "");
  }
}

/** What a bot logged in one game. Text is only ever added, so earlier lengths stay valid as offsets. */
export class Log {
  text = "";
  readonly #words = new Room("log", LOG_BYTES);
  readonly #marks = new Room("marks", MARK_BYTES);
  /** The room of the line that has begun and not ended. */
  #unfinished: Room | undefined;

  append(unchecked: string): void {
    for (const [line] of safeText(unchecked).matchAll(/[^\n]*\n|[^\n]+/g)) {
      const room = this.#unfinished ?? (line.startsWith("@") ? this.#marks : this.#words);
      this.text += room.take(line);
      this.#unfinished = line.endsWith("\n") ? undefined : room;
    }
  }
}
