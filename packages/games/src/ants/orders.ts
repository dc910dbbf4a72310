import type { Offset, Square } from "./grid.ts";
import type { World } from "./world.ts";

/** Where each ordered ant goes. */
export type Orders = Map<Square, Square>;

const DIRECTIONS: Record<string, Offset> = { n: [-1, 0], s: [1, 0], w: [0, -1], e: [0, 1] };
const ORDER = /^o\s+\+?(\d+)\s+\+?(\d+)\s+([nsew])$/;

/** Keeps the lines that are valid orders of this player. The others cost nothing. */
export function parseOrders(world: World, player: number, lines: readonly string[]): Orders {
  const { grid, water } = world.map;
  const orders: Orders = new Map();
  for (const line of lines) {
    const [, row, col, direction] = ORDER.exec(line.trim().toLowerCase()) ?? [];
    if (!direction || Number(col) >= grid.cols) continue;
    const from = Number(row) * grid.cols + Number(col);
    if (world.owners[from] !== player || orders.has(from)) continue;
    const to = grid.shift(from, DIRECTIONS[direction] as Offset);
    if (!water[to] && !world.food.has(to)) orders.set(from, to);
  }
  return orders;
}
