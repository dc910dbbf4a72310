import { IllegalMove } from "../errors.ts";

export const SIZE = 11;
export const EMPTY = ".";
export const BUCKET = "#";
export const CAT = "C";

/** The score when the catcher fills every cell but the cat's. */
export const LONGEST_GAME = 2 * (SIZE * SIZE - 1) - 1;

export type Pair = readonly [number, number];

// biome-ignore format: one line reads best
export const STEPS: readonly Pair[] = [[-1, 1], [0, 1], [-1, 0], [1, 0], [0, -1], [1, -1]];

export interface Board {
  /** Cell `(i, j)` is character `11 * i + j`. */
  readonly cells: string;
  readonly cat: Pair;
  readonly movesPlayed: number;
}

export function startingBoard(): Board {
  const cat: Pair = [5, 5];
  return { cells: put(EMPTY.repeat(SIZE * SIZE), cat, CAT), cat, movesPlayed: 0 };
}

export function roleToMove(board: Board): "cat" | "catcher" {
  return board.movesPlayed % 2 === 0 ? "catcher" : "cat";
}

export function isCaught({ cells, cat: [i, j] }: Board): boolean {
  return STEPS.every(([di, dj]) => cells[indexOf([i + di, j + dj])] === BUCKET);
}

export function parseMove(board: Board, answer: unknown): Pair {
  if (Array.isArray(answer) && answer.length === 2 && answer.every(Number.isInteger)) {
    return [answer[0], answer[1]];
  }
  const shape = roleToMove(board) === "cat" ? "a step [di, dj]" : "a cell [i, j]";
  throw new IllegalMove(`expected ${shape} of two integers`);
}

export function play(board: Board, move: Pair): Board {
  return roleToMove(board) === "cat" ? stepCat(board, move) : placeBucket(board, move);
}

function placeBucket(board: Board, cell: Pair): Board {
  requireEmpty(board, cell);
  return { cells: put(board.cells, cell, BUCKET), cat: board.cat, movesPlayed: board.movesPlayed + 1 };
}

function stepCat(board: Board, [di, dj]: Pair): Board {
  if (!STEPS.some((step) => step[0] === di && step[1] === dj)) {
    const why = di === 0 && dj === 0 ? "the cat may not stay" : "that is not one of the cat's steps";
    throw new IllegalMove(`${why}; expected one of ${STEPS.map((step) => `[${step.join(", ")}]`).join(" ")}`);
  }
  const cat: Pair = [wrap(board.cat[0] + di), wrap(board.cat[1] + dj)];
  requireEmpty(board, cat);
  return {
    cells: put(put(board.cells, board.cat, EMPTY), cat, CAT),
    cat,
    movesPlayed: board.movesPlayed + 1,
  };
}

function requireEmpty(board: Board, cell: Pair): void {
  const content = board.cells[indexOf(cell)];
  if (content === EMPTY) return;
  const holder = content === CAT ? "the cat" : "a bucket";
  throw new IllegalMove(`cell (${wrap(cell[0])}, ${wrap(cell[1])}) holds ${holder}; expected an empty cell`);
}

export function wrap(coordinate: number): number {
  return ((coordinate % SIZE) + SIZE) % SIZE;
}

export function indexOf([i, j]: Pair): number {
  return SIZE * wrap(i) + wrap(j);
}

function put(cells: string, cell: Pair, content: string): string {
  const index = indexOf(cell);
  return cells.slice(0, index) + content + cells.slice(index + 1);
}
