/** Thrown by rules. The message says why the answer is illegal, and is shown to everyone. */
export class IllegalMove extends Error {
  override name = "IllegalMove";
}

/** Tells a referee that a seat is out of the game. The seat keeps the details. */
export class SeatFault extends Error {
  override name = "SeatFault";
}
