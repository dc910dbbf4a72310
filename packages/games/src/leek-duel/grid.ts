// The cells are the integer points with |x| + |y| ≤ 17. A cell is known by its id, 306 + 18x + 17y.

export const RADIUS = 17;
export const CELLS = 613;
export const [X_STEP, Y_STEP] = [18, 17];
const CENTRE = 306;

/** Has a 1 for each cell that is an obstacle. */
export type Terrain = Uint8Array;

export function cellAt(x: number, y: number): number | null {
  const isOnGrid = Number.isInteger(x) && Number.isInteger(y) && Math.abs(x) + Math.abs(y) <= RADIUS;
  return isOnGrid ? CENTRE + X_STEP * x + Y_STEP * y : null;
}

const [xs, ys] = [new Int8Array(CELLS), new Int8Array(CELLS)];
for (let x = -RADIUS; x <= RADIUS; x++) {
  for (let y = -RADIUS; y <= RADIUS; y++) {
    const cell = cellAt(x, y);
    if (cell !== null) [xs[cell], ys[cell]] = [x, y];
  }
}

export const xOf = (cell: number): number => xs[cell] as number;
export const yOf = (cell: number): number => ys[cell] as number;
export const allCells = (): number[] => [...xs.keys()];

export function isCell(value: unknown): value is number {
  return Number.isInteger(value) && (value as number) >= 0 && (value as number) < CELLS;
}

export const distance = (a: number, b: number): number =>
  Math.abs(xOf(a) - xOf(b)) + Math.abs(yOf(a) - yOf(b));

export const isInLine = (a: number, b: number): boolean => xOf(a) === xOf(b) || yOf(a) === yOf(b);

export function makeTerrain(obstacles: readonly number[]): Terrain {
  const terrain = new Uint8Array(CELLS);
  for (const cell of obstacles) terrain[cell] = 1;
  return terrain;
}
