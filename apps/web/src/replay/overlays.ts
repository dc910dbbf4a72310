// What the viewer draws over a game's own shapes: the bots' marks, and a move that failed.
import type { Turn } from "@hilltop/contract";
import type { Colour, Film, Shape } from "@hilltop/games/drawing";
import { drawMarks } from "@hilltop/games/marks";
import type { Json } from "@hilltop/games/types";
import type { ViewedSeat } from "./film.ts";

export interface Moment {
  move: number;
  /** The number of moves in the game. */
  length: number;
}

/** The seat's latest turn, with its part of the log. A turn shows with the move that it led to, or else where it failed. */
export function turnAt({ turns = [], fault }: ViewedSeat, { move, length }: Moment) {
  const isFailing = (turn: Turn): boolean => turn.move === fault?.move || move === length;
  const index = turns.findLastIndex((turn) => turn.move < move || (turn.move === move && isFailing(turn)));
  return { index, from: turns[index - 1]?.logEnd ?? 0, to: turns[index]?.logEnd ?? 0 };
}

const locatorOf = (film: Film, move: number, viewpoint: number) => (cell: readonly number[]) =>
  film.locate ? film.locate(cell, move, viewpoint) : { x: cell[0] ?? Number.NaN, y: cell[1] ?? Number.NaN };

export function marksOf(
  film: Film,
  seat: ViewedSeat,
  colour: Colour,
  moment: Moment,
  viewpoint: number,
): Shape[] {
  const { from, to } = turnAt(seat, moment);
  return drawMarks(seat.log?.slice(from, to) ?? "", film, locatorOf(film, moment.move, viewpoint), colour);
}

/** A cross where an illegal move was aimed. */
export function failureOf(film: Film, { fault }: ViewedSeat, move: number, viewpoint: number): Shape[] {
  const cell = fault?.move === move && fault.answer !== undefined && film.aimOf?.(fault.answer as Json, move);
  const point = cell && locatorOf(film, move, viewpoint)(cell);
  if (!point) return [];
  const size = film.cellSize ?? film.width / 30;
  const arm = 0.3 * size;
  const paint = { stroke: "danger", strokeWidth: 0.12 * size, title: "The move that failed" } as const;
  return [
    { kind: "circle", ...point, radius: 0.55 * size, ...paint },
    {
      kind: "path",
      d: `M${point.x - arm} ${point.y - arm}l${2 * arm} ${2 * arm}m0 ${-2 * arm}l${-2 * arm} ${2 * arm}`,
      ...paint,
    },
  ];
}
