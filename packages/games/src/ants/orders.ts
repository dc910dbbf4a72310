import type { Offset, Square } from "./grid.ts";
import type { Order, View } from "./kit/view.ts";
import type { World } from "./world.ts";

/** Where each ordered ant goes. */
export type Orders = Map<Square, Square>;

export const DIRECTIONS: ReadonlyMap<string, Offset> = new Map([
  ["n", [-1, 0]],
  ["s", [1, 0]],
  ["w", [0, -1]],
  ["e", [0, 1]],
]);

const isBelow = (value: unknown, limit: number): value is number =>
  typeof value === "number" && Number.isInteger(value) && value >= 0 && value < limit;

/** Keeps the items that are valid orders of this player. The others cost nothing. */
export function acceptOrders(world: World, player: number, items: readonly unknown[]): Orders {
  const { grid, water } = world.map;
  const orders: Orders = new Map();
  for (const item of items) {
    if (!Array.isArray(item) || item.length !== 3) continue;
    const [row, col, direction]: unknown[] = item;
    const step = typeof direction === "string" && DIRECTIONS.get(direction.toLowerCase());
    if (!step || !isBelow(row, grid.rows) || !isBelow(col, grid.cols)) continue;
    const from = row * grid.cols + col;
    if (world.owners[from] !== player || orders.has(from)) continue;
    const to = grid.shift(from, step);
    if (!water[to] && !world.food.has(to)) orders.set(from, to);
  }
  return orders;
}

export function checkTyped(answer: unknown, { turn, ants }: View): string | undefined {
  if (turn === 0) return undefined;
  const isOrder = (item: unknown): item is Order =>
    Array.isArray(item) && item.length === 3 && DIRECTIONS.has(`${item[2]}`.toLowerCase());
  if (!Array.isArray(answer) || !answer.every(isOrder))
    return 'Give a list of orders, each [row, col, "n", "e", "s" or "w"], or [] for none.';
  const stray = answer.find(
    ([row, col]) => !ants.some((ant) => ant[0] === row && ant[1] === col && ant[2] === 0),
  );
  return stray && `You have no ant at row ${JSON.stringify(stray[0])}, column ${JSON.stringify(stray[1])}.`;
}
