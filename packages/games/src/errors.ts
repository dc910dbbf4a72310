import type { FaultKind } from "./types.ts";

/** Thrown by rules. The message says why the answer is illegal, and is shown to everyone. */
export class IllegalMove extends Error {
  override name = "IllegalMove";
}

/** Tells a referee that a seat is out of the game. The seat keeps the details. */
export class SeatFault extends Error {
  override name = "SeatFault";
  readonly kind: FaultKind;

  constructor(kind: FaultKind, message: string) {
    super(message);
    this.kind = kind;
  }
}

/** For a game that goes on without a faulty seat: `await seat.ask(view, read).catch(faultOf)`. */
export function faultOf(error: unknown): SeatFault {
  if (error instanceof SeatFault) return error;
  throw error;
}
