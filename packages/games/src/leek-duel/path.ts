import { allCells, cellAt, type Terrain, xOf, yOf } from "./grid.ts";

/** In the order that settles which of two equally short paths is taken: +y, −x, −y, +x. */
const NEIGHBOURS = allCells().map((cell) => {
  const [x, y] = [xOf(cell), yOf(cell)];
  return [cellAt(x, y + 1), cellAt(x - 1, y), cellAt(x, y - 1), cellAt(x + 1, y)].filter(
    (each) => each !== null,
  );
});

/** For each cell found, the one before it. */
type Trail = Map<number, number>;

/** Searches breadth first, until it has found `goal` or gone `steps` deep. */
function search(from: number, isOpen: (cell: number) => boolean, steps: number, goal?: number): Trail {
  const trail: Trail = new Map([[from, from]]);
  for (let rim = [from], step = 0; step < steps && rim.length > 0; step++) {
    const next: number[] = [];
    for (const cell of rim) {
      if (cell === goal) return trail;
      for (const neighbour of NEIGHBOURS[cell] as number[]) {
        if (trail.has(neighbour) || !isOpen(neighbour)) continue;
        trail.set(neighbour, cell);
        next.push(neighbour);
      }
    }
    rim = next;
  }
  return trail;
}

function pathAlong(trail: Trail, to: number): number[] {
  const path: number[] = [];
  for (let cell = to; trail.get(cell) !== cell; cell = trail.get(cell) as number) path.push(cell);
  return path.reverse();
}

/** A shortest path, without `from`, and without `to` if that is occupied. */
export function findPath(
  terrain: Terrain,
  occupied: readonly number[],
  from: number,
  to: number,
): number[] | null {
  if (terrain[from] || terrain[to]) return null;
  const trail = search(
    from,
    (cell) => !terrain[cell] && (cell === to || !occupied.includes(cell)),
    Infinity,
    to,
  );
  if (!trail.has(to)) return null;
  const path = pathAlong(trail, to);
  return occupied.includes(to) ? path.slice(0, -1) : path;
}

/** The path to the cell within `steps` that is farthest from `threat` as the crow flies, or of those the lowest. */
export function findEscape(
  terrain: Terrain,
  occupied: readonly number[],
  from: number,
  threat: number,
  steps: number,
): number[] {
  const trail = search(from, (cell) => !terrain[cell] && !occupied.includes(cell), steps);
  const gap = (cell: number): number => (xOf(cell) - xOf(threat)) ** 2 + (yOf(cell) - yOf(threat)) ** 2;
  const [farthest = from] = [...trail.keys()].sort((a, b) => gap(b) - gap(a) || a - b);
  return gap(farthest) > gap(from) ? pathAlong(trail, farthest) : [];
}
