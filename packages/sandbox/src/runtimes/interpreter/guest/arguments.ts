// The arguments of a call, on their way from an interpreter to the kit.
import { ANSWER_CHARS } from "../../../limits.ts";
import type { Heap } from "./heap.ts";

/** Takes the place of an argument or a result. It becomes an error in the bot's language. */
export class Refusal {
  readonly reason: string;

  constructor(reason: string) {
    this.reason = reason;
  }
}

const NOT_PLAIN = new Refusal(
  "An argument is not a plain value, such as a finite number, a string or a list.",
);
const TOO_LONG = new Refusal(`An argument has more than ${ANSWER_CHARS} bytes.`);

export const numberArgument = (value: number): number | Refusal =>
  Number.isFinite(value) ? value : NOT_PLAIN;

export function textArgument(heap: Heap, address: number, length: number): string | Refusal {
  return length > ANSWER_CHARS ? TOO_LONG : heap.textAt(address, length);
}

/** Any other argument is written as JSON by the driver, as far as that can be done. */
export function jsonArgument(json: unknown): unknown {
  if (json instanceof Refusal) return json;
  try {
    return JSON.parse(`${json}`);
  } catch {
    return NOT_PLAIN;
  }
}
