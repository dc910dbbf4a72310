import type { Replay } from "../types.ts";
import type { Ending } from "./ending.ts";
import type { AntsMap } from "./map.ts";
import { type Packed, pack } from "./pieces.ts";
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
