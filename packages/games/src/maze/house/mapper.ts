import type { Api, Direction } from "../kit/api.ts";
import { beside, DIRECTIONS, distance, farmMazes, type Tile, turn } from "./farming.ts";

/** Whether each boundary was open when last seen. One that hasn't been seen is taken to be open. */
type Chart = Map<number, boolean>;

const keyOf = ([x, y]: Tile, [otherX, otherY]: Tile): number => 256 * (x + otherX) + y + otherY;

export function takeTurn(api: Api): void {
  const size = api.get_world_size();
  farmMazes(api, () => {
    const chart: Chart = new Map();
    return (from, goal) => {
      let ways = waysTo(goal, chart, size);
      for (let here = from; distance(here, goal) > 0; ) {
        if (lookAround(api, here, chart)) ways = waysTo(goal, chart, size);
        const direction = ways.get(keyOf(here, here)) as Direction;
        api.move(direction);
        here = beside(here, direction);
      }
    };
  });
}

/** A look costs a 200th of a step, and an open way never closes. Returns whether the chart was wrong. */
function lookAround(api: Api, here: Tile, chart: Chart): boolean {
  let isNews = false;
  for (const direction of DIRECTIONS) {
    const key = keyOf(here, beside(here, direction));
    if (chart.get(key)) continue;
    const isOpen = api.can_move(direction);
    isNews ||= isOpen !== (chart.get(key) ?? true);
    chart.set(key, isOpen);
  }
  return isNews;
}

/** The first step from each tile, by a breadth-first search from the goal. */
function waysTo(goal: Tile, chart: Chart, size: number): Map<number, Direction> {
  const ways = new Map<number, Direction>([[keyOf(goal, goal), "North"]]);
  const reached = [goal];
  for (const tile of reached) {
    for (const direction of DIRECTIONS) {
      const next = beside(tile, direction);
      const isInside = next.every((at) => at >= 0 && at < size);
      if (!isInside || ways.has(keyOf(next, next)) || chart.get(keyOf(tile, next)) === false) continue;
      ways.set(keyOf(next, next), turn(direction, 2));
      reached.push(next);
    }
  }
  return ways;
}
