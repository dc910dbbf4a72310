// An isolate has no TextEncoder or TextDecoder. These run inside it, for runtimes and libraries that need them.

/** How many characters are converted in one call. More could exceed V8's limit on arguments. */
const CHUNK = 8192;

function fromCodes(
  codes: ArrayLike<number> & { subarray(start: number, end: number): Iterable<number> },
): string {
  let text = "";
  for (let start = 0; start < codes.length; start += CHUNK) {
    text += String.fromCharCode.apply(null, codes.subarray(start, start + CHUNK) as number[]);
  }
  return text;
}

class Encoder {
  readonly encoding = "utf-8";

  encode(text = ""): Uint8Array {
    const bytes = new Uint8Array(3 * text.length);
    return bytes.slice(0, this.encodeInto(text, bytes).written);
  }

  encodeInto(source: string, bytes: Uint8Array): { read: number; written: number } {
    const text = source.toWellFormed();
    let [read, written] = [0, 0];
    while (read < text.length) {
      const point = text.codePointAt(read) as number;
      const extra = point < 0x80 ? 0 : point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
      if (written + extra >= bytes.length) break;
      bytes[written++] = extra === 0 ? point : (0xff80 >> extra) | (point >> (6 * extra));
      for (let shift = 6 * extra - 6; shift >= 0; shift -= 6)
        bytes[written++] = 0x80 | ((point >> shift) & 0x3f);
      read += extra === 3 ? 2 : 1;
    }
    return { read, written };
  }
}

class Decoder {
  readonly encoding: string;
  /** A UTF-8 character that is still missing bytes. */
  #point = 0;
  #missing = 0;

  constructor(encoding = "utf-8") {
    this.encoding = encoding.toLowerCase();
  }

  decode(input: ArrayBuffer | ArrayBufferView = new Uint8Array(), { stream = false } = {}): string {
    const bytes = ArrayBuffer.isView(input)
      ? new Uint8Array(input.buffer, input.byteOffset, input.byteLength)
      : new Uint8Array(input);
    if (this.encoding.startsWith("utf-16"))
      return fromCodes(new Uint16Array(bytes.slice().buffer, 0, bytes.length >> 1));
    return this.encoding.startsWith("utf") ? this.#decodeUtf8(bytes, stream) : fromCodes(bytes);
  }

  #decodeUtf8(bytes: Uint8Array, stream: boolean): string {
    if (this.#missing === 0 && bytes.length <= CHUNK && bytes.every((byte) => byte < 0x80)) {
      return String.fromCharCode.apply(null, bytes as unknown as number[]);
    }
    const units = new Uint16Array(bytes.length + 2);
    let length = 0;
    const abandon = (): void => {
      if (this.#missing > 0) units[length++] = 0xfffd;
      this.#missing = 0;
    };
    for (let index = 0; index < bytes.length; index++) {
      const byte = bytes[index] as number;
      if (this.#missing > 0 && (byte & 0xc0) === 0x80) {
        this.#point = (this.#point << 6) | (byte & 0x3f);
        if (--this.#missing > 0) continue;
        if (this.#point > 0xffff) units[length++] = 0xd7c0 + (this.#point >> 10);
        units[length++] = this.#point > 0xffff ? 0xdc00 + (this.#point & 0x3ff) : this.#point;
        continue;
      }
      abandon();
      if (byte < 0xc2 || byte > 0xf4) units[length++] = byte < 0x80 ? byte : 0xfffd;
      else {
        this.#missing = byte < 0xe0 ? 1 : byte < 0xf0 ? 2 : 3;
        this.#point = byte & (0x3f >> this.#missing);
      }
    }
    if (!stream) abandon();
    return fromCodes(units.subarray(0, length));
  }
}

Object.assign(globalThis, { TextEncoder: Encoder, TextDecoder: Decoder });
