import type { View } from "../referee.ts";
import type { Move, Step } from "../rules.ts";

export interface Cell {
  x: number;
  y: number;
}

const OFFSETS: [Step, number, number][] = [
  ["north", 0, -1],
  ["east", 1, 0],
  ["south", 0, 1],
  ["west", -1, 0],
];

export const heightOf = ({ heights }: View, { x, y }: Cell): number => heights[y]?.[x] ?? 0;
export const isDry = (view: View, cell: Cell): boolean => heightOf(view, cell) > view.tide;
export const isTaken = ({ others }: View, { x, y }: Cell): boolean =>
  others.some((other) => other.x === x && other.y === y);

/** The four steps from a cell, each with the cell that it leads to, the one beyond that, and the one behind. */
export function stepsFrom({ x, y }: Cell) {
  return OFFSETS.map(([step, dx, dy]) => ({
    step,
    to: { x: x + dx, y: y + dy },
    beyond: { x: x + 2 * dx, y: y + 2 * dy },
    behind: { x: x - dx, y: y - dy },
  }));
}

/** The first step of a dry way to the cell that is worth most, less a little for each step to it. */
export function headFor(view: View, worth: (cell: Cell) => number): Move {
  const queue: { cell: Cell; first: Move; distance: number }[] = [
    { cell: view.me, first: "stay", distance: 0 },
  ];
  const seen = new Set([`${view.me.x} ${view.me.y}`]);
  let best = { first: "stay" as Move, value: -Infinity };
  for (const { cell, first, distance } of queue) {
    const value = worth(cell) - distance / 10;
    if (value > best.value) best = { first, value };
    for (const { step, to } of stepsFrom(cell)) {
      if (seen.has(`${to.x} ${to.y}`) || !isDry(view, to)) continue;
      seen.add(`${to.x} ${to.y}`);
      queue.push({ cell: to, first: distance === 0 ? step : first, distance: distance + 1 });
    }
  }
  return best.first;
}

export const climb = (view: View): Move => headFor(view, (cell) => heightOf(view, cell));

/** A step that pushes a neighbour into the water, if there is one. */
export const drowningShove = (view: View): Move | undefined =>
  stepsFrom(view.me).find(({ to, beyond }) => isTaken(view, to) && isDry(view, to) && !isDry(view, beyond))
    ?.step;
