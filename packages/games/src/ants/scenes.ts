import type { Replay } from "../types.ts";
import type { Ending } from "./ending.ts";
import type { AntsMap, Piece } from "./map.ts";
import { playBack } from "./replay.ts";
import type { World } from "./world.ts";

/** One position, kept small, since a long game has thousands. */
export interface Scene {
  ants: Packed;
  dead: Packed;
  food: Uint16Array;
  /** For each of the map's hills. */
  razed: boolean[];
  players: { score: number; isDropped: boolean }[];
  ending: Ending | null;
}

/** `square * 16 + owner`. */
type Packed = Uint32Array;

const pack = (pieces: readonly Piece[]): Packed =>
  new Uint32Array(pieces.map(({ square, owner }) => (square << 4) | owner));

export const unpack = (pieces: Packed): Piece[] =>
  Array.from(pieces, (piece) => ({ square: piece >> 4, owner: piece & 15 }));

export function scenesOf(replay: Replay): { map: AntsMap; reach: World["reach"]; scenes: Scene[] } {
  const scenes: Scene[] = [];
  const { map, reach } = playBack(replay, ({ ants, dead, food, hills, players }, ending) => {
    scenes.push({
      ants: pack(ants),
      dead: pack(dead),
      food: new Uint16Array(food),
      razed: hills.map(({ isRazed }) => isRazed),
      players: players.map(({ score, isDropped }) => ({ score, isDropped })),
      ending,
    });
  });
  return { map, reach, scenes };
}
