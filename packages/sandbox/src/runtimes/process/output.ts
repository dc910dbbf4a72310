import { StringDecoder } from "node:string_decoder";
import { ANSWER_CHARS, SENT_LOG_BYTES, STACK_CHARS } from "../../limits.ts";

/** A program's standard output, cut into answers. What it writes ahead answers later turns. */
export class Answers {
  readonly #decoder = new StringDecoder();
  #text = "";
  /** Where the first line starts that hasn't been looked at. */
  #lineStart = 0;
  #hasOverflowed = false;

  /** Whether more is waiting than an answer may have. It is final once `take` has found no answer. */
  get isTooLong(): boolean {
    return this.#hasOverflowed || this.#text.length > ANSWER_CHARS;
  }

  add(bytes: Buffer): void {
    this.#hasOverflowed ||= this.#text.length > ANSWER_CHARS;
    if (!this.#hasOverflowed) this.#text += this.#decoder.write(bytes);
  }

  /** The next answer, if it is whole: one line, or all lines up to and including `lastLine`. */
  take(lastLine: string | undefined): string | undefined {
    for (;;) {
      const end = this.#text.indexOf("\n", this.#lineStart);
      if (end < 0 || end > ANSWER_CHARS) return undefined;
      const isLast =
        lastLine === undefined || this.#text.slice(this.#lineStart, end).trim().toLowerCase() === lastLine;
      this.#lineStart = end + 1;
      if (!isLast) continue;
      const answer = this.#text.slice(0, end).replace(/\r$/, "");
      [this.#text, this.#lineStart] = [this.#text.slice(end + 1), 0];
      return answer;
    }
  }
}

/** A program's standard error. Its start is the log, and its end may say why it died. A flood costs us no decoding. */
export class ErrorOutput {
  readonly #decoder = new StringDecoder();
  readonly #onLog: (text: string) => void;
  #bytes = 0;
  #end = Buffer.alloc(0);

  constructor(onLog: (text: string) => void) {
    this.#onLog = onLog;
  }

  get end(): string {
    return this.#end.toString();
  }

  add(bytes: Buffer): void {
    if (this.#bytes <= SENT_LOG_BYTES) this.#onLog(this.#decoder.write(bytes));
    this.#bytes += bytes.length;
    this.#end = Buffer.concat([this.#end, bytes.subarray(-STACK_CHARS)]).subarray(-STACK_CHARS);
  }
}
