import type { Square } from "./grid.ts";
import type { Piece } from "./map.ts";

/** `square * 16 + owner` for each piece: small to keep, and quick to sort into the protocol's order. */
export type Packed = Uint32Array;

export const pack = (pieces: readonly Piece[]): Packed =>
  new Uint32Array(pieces.map(({ square, owner }) => (square << 4) | owner));

export function unpack(packed: Packed): Piece[] {
  const pieces: Piece[] = [];
  for (const piece of packed) pieces.push({ square: piece >> 4, owner: piece & 15 });
  return pieces;
}

/** By row, column and owner. */
export const inOrder = (pieces: readonly Piece[]): readonly Piece[] =>
  pieces.length < 2 ? pieces : unpack(pack(pieces).sort());

export function squaresOf(pieces: readonly Piece[], player: number): Square[] {
  return pieces.filter(({ owner }) => owner === player).map(({ square }) => square);
}
