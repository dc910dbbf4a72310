import { LOG_BYTES } from "./limits.ts";
import { safeText } from "./text.ts";

const CUT_MARK = `\n[log cut at ${LOG_BYTES / 1024} KB]\n`;

/** What a bot logged in one game. Text is only ever added, so earlier lengths stay valid as offsets. */
export class Log {
  text = "";
  #bytesLeft = LOG_BYTES - CUT_MARK.length;
  #isCut = false;

  append(unchecked: string): void {
    if (this.#isCut) return;
    const text = safeText(unchecked);
    // `encodeInto` stops before a character that doesn't fit.
    const { read, written } = new TextEncoder().encodeInto(text, Buffer.allocUnsafe(this.#bytesLeft));
    this.#bytesLeft -= written;
    this.#isCut = read < text.length;
    this.text += text.slice(0, read) + (this.#isCut ? CUT_MARK : "");
  }
}
