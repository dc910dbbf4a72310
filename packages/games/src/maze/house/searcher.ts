import type { Api } from "../kit/api.ts";
import { beside, DIRECTIONS, distance, farmMazes, type Tile, turn } from "./farming.ts";

export function takeTurn(api: Api): void {
  const search = (here: Tile, goal: Tile, seen: Set<string>): boolean => {
    if (distance(here, goal) === 0) return true;
    seen.add(String(here));
    const nearestFirst = DIRECTIONS.toSorted(
      (a, b) => distance(beside(here, a), goal) - distance(beside(here, b), goal),
    );
    for (const direction of nearestFirst) {
      const next = beside(here, direction);
      if (seen.has(String(next)) || !api.can_move(direction)) continue;
      api.move(direction);
      if (search(next, goal, seen)) return true;
      api.move(turn(direction, 2));
    }
    return false;
  };
  farmMazes(api, () => (from, to) => void search(from, to, new Set()));
}
