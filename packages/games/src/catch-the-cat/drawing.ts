import type { Draw, Paint, Point, Shape } from "../drawing.ts";
import {
  type Board,
  BUCKET,
  indexOf,
  isCaught,
  type Pair,
  play,
  SIZE,
  STEPS,
  startingBoard,
  wrap,
} from "./rules.ts";

/** How many rings of the wrapped board are repeated, faded, round the edge. */
const MARGIN = 1;
const SPAN = SIZE + 2 * MARGIN;
const ROW_HEIGHT = Math.sqrt(3) / 2;
const TRAIL = 6;
const FOLLOW_THE_CAT = 1;

export const draw: Draw = (replay) => {
  const moves = replay.moves as unknown as Pair[];
  const boards = [startingBoard()];
  for (const move of moves) boards.push(play(boards.at(-1) as Board, move));
  const locate = ([i = 0, j = Number.NaN]: readonly number[], move: number, viewpoint: number): Point => {
    const [ci, cj] = viewpoint === FOLLOW_THE_CAT ? (boards[move] as Board).cat : [5, 5];
    return centreOf(wrap(i - ci + 5), wrap(j - cj + 5));
  };

  return {
    locate,
    cellSize: 1,
    choices(seat, viewpoint) {
      const { cat, cells } = boards.at(-1) as Board;
      const targets =
        seat === 0
          ? STEPS.map(([di, dj]) => ({
              answer: [di, dj],
              cell: [wrap(cat[0] + di), wrap(cat[1] + dj)] as Pair,
            }))
          : places()
              .filter(([i, j]) => i === wrap(i) && j === wrap(j))
              .map((cell) => ({ answer: cell, cell }));
      return targets
        .filter(({ cell }) => cells[indexOf(cell)] !== BUCKET && indexOf(cell) !== indexOf(cat))
        .map(({ answer, cell }) => ({
          answer,
          label: `${seat === 0 ? "Step to" : "Drop a bucket on"} (${cell.join(", ")})`,
          shape: hexagon(locate(cell, moves.length, viewpoint), { fill: `seat${seat}` }),
        }));
    },
    aimOf(answer, move) {
      const [i, j] = Array.isArray(answer) ? answer : [];
      if (!Number.isInteger(i) || !Number.isInteger(j)) return undefined;
      const { cat } = boards[move] as Board;
      return move % 2 === 0 ? [i, j] : [cat[0] + i, cat[1] + j];
    },
    standing: { name: "cells within three steps of the cat", at: (move) => [roomOf(boards[move] as Board)] },
    width: 1.5 * SPAN,
    height: ROW_HEIGHT * SPAN + 0.5,
    viewpoints: ["Fixed board", "Cat in the middle"],
    frame(move, viewpoint) {
      const board = boards[move] as Board;
      const bucket = moves[move - 2 + (move % 2)];
      const trail = boards.filter((_, index) => index % 2 === 0 && index <= move).slice(-TRAIL - 1, -1);
      const [di, dj] = viewpoint === FOLLOW_THE_CAT ? [board.cat[0] - 5, board.cat[1] - 5] : [0, 0];
      const shapes = places().flatMap(([i, j]) => {
        const opacity = i === wrap(i) && j === wrap(j) ? 1 : 0.35;
        const cell: Pair = [wrap(i + di), wrap(j + dj)];
        return drawCell(board, cell, centreOf(i, j), { bucket, trail }, opacity < 1).map((shape) => ({
          ...shape,
          opacity: opacity * (shape.opacity ?? 1),
          title: `(${cell.join(", ")})`,
        }));
      });
      const figure = cat(locate(board.cat, move, viewpoint));
      // After a step over the edge it is another cat, so that it doesn't glide across the whole board.
      const laps = boards
        .slice(1, move + 1)
        .filter(
          (each, index) =>
            Math.hypot(...each.cat.map((at, axis) => at - (boards[index]?.cat[axis] ?? 0))) > 2,
        );
      shapes.push(
        ...figure.map((shape, part) => ({
          ...shape,
          key: `cat ${laps.length} ${part}`,
          opacity: 1,
          title: `(${board.cat.join(", ")})`,
        })),
      );
      return { shapes, caption: captionOf(board, moves[move - 1]) };
    },
    text(move) {
      const { cells } = boards[move] as Board;
      const row = (j: number): string =>
        Array.from({ length: SIZE }, (_, i) => cells[indexOf([i, j])]).join(" ");
      return Array.from(
        { length: SIZE },
        (_, line) => " ".repeat(SIZE - 1 - line) + row(SIZE - 1 - line),
      ).join("\n");
    },
  };
};

/** How many cells the cat can reach in three steps. */
function roomOf({ cat, cells }: Board): number {
  let reached = new Map([[indexOf(cat), cat]]);
  for (let steps = 0; steps < 3; steps++) {
    const next = [...reached.values()].flatMap(([i, j]) =>
      STEPS.map(([di, dj]): Pair => [wrap(i + di), wrap(j + dj)]),
    );
    reached = new Map([
      ...reached,
      ...next.filter((cell) => cells[indexOf(cell)] !== BUCKET).map((cell) => [indexOf(cell), cell] as const),
    ]);
  }
  return reached.size - 1;
}

function places(): Pair[] {
  return Array.from({ length: SPAN * SPAN }, (_, index) => [
    (index % SPAN) - MARGIN,
    Math.floor(index / SPAN) - MARGIN,
  ]);
}

function centreOf(i: number, j: number): Point {
  return { x: 0.75 + i + MARGIN + (j + MARGIN) / 2, y: 0.25 + ROW_HEIGHT * (SIZE + MARGIN - j - 0.5) };
}

function drawCell(
  board: Board,
  cell: Pair,
  at: Point,
  past: { bucket: Pair | undefined; trail: Board[] },
  isRepeat: boolean,
): Shape[] {
  const is = (other: Pair | undefined): boolean => other !== undefined && indexOf(other) === indexOf(cell);
  if (is(board.cat)) return [hexagon(at, { fill: "tile" }), ...(isRepeat ? cat(at) : [])];
  if (board.cells[indexOf(cell)] === BUCKET)
    return [hexagon(at, { fill: is(past.bucket) ? "seat1" : "wall" })];

  const shapes = [hexagon(at, { fill: "tile" })];
  if (STEPS.some(([di, dj]) => is([board.cat[0] + di, board.cat[1] + dj]))) {
    shapes.push(hexagon(at, { fill: "seat0", opacity: 0.22 }));
  }
  const age = past.trail.findLastIndex((earlier) => is(earlier.cat));
  if (age >= 0)
    shapes.push({
      kind: "circle",
      ...at,
      radius: 0.05 + (0.1 * (age + 1)) / past.trail.length,
      fill: "seat0",
    });
  return shapes;
}

function hexagon({ x, y }: Point, paint: Paint): Shape {
  return { kind: "path", d: `M${x} ${y - 0.53}l.46 .265v.53l-.46 .265l-.46 -.265v-.53z`, ...paint };
}

function cat({ x, y }: Point): Shape[] {
  const head = `M${x - 0.36} ${y - 0.36}l.22 .14h.28l.22 -.14v.42a.36 .3 0 0 1 -.72 0z`;
  const eyes = [-0.15, 0.15].map(
    (dx): Shape => ({ kind: "circle", x: x + dx, y: y + 0.02, radius: 0.06, fill: "ground" }),
  );
  return [{ kind: "path", d: head, fill: "seat0" }, ...eyes];
}

function captionOf(board: Board, move: Pair | undefined): string {
  if (!move) return "The cat starts on (5, 5). The faded cells repeat the far side of the board.";
  if (board.movesPlayed % 2 === 0) return `The cat steps [${move.join(", ")}] to (${board.cat.join(", ")}).`;
  return `A bucket lands on (${move.map(wrap).join(", ")}).${isCaught(board) ? " The cat is caught." : ""}`;
}
