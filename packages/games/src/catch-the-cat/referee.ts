import type { Outcome, Replay, Seat, Table } from "../types.ts";
import { type Board, isCaught, LONGEST_GAME, parseMove, play, roleToMove, startingBoard } from "./rules.ts";

/** A seat is shown the board's 121 cells. */
export type View = string;

export async function referee({ seats, replay }: Table<unknown, View>): Promise<Outcome> {
  const [cat, catcher] = seats as [Seat<View>, Seat<View>];
  let board = startingBoard();
  while (!isCaught(board)) {
    const seat = roleToMove(board) === "cat" ? cat : catcher;
    board = await seat.ask(board.cells, (answer) => {
      const move = parseMove(board, answer);
      const next = play(board, move);
      replay.moves.push(move);
      return next;
    });
  }
  const reason =
    "The cat is caught. The score counts the moves until then: more are better for the cat, and fewer for the catcher.";
  return { scores: [board.movesPlayed, board.movesPlayed], reason };
}

/** Both seats get the score that is worst for the one at fault, so the two roles' totals stay equal. */
export function forfeit(faulty: readonly Seat<View>[]): Outcome {
  const score = faulty[0]?.role === "cat" ? 0 : LONGEST_GAME;
  return {
    scores: [score, score],
    reason: `A fault ends the game, with the worst score for the ${faulty[0]?.role}.`,
  };
}

export function rescore({ moves }: Replay): number[] {
  const board = moves.reduce<Board>((before, move) => play(before, parseMove(before, move)), startingBoard());
  if (!isCaught(board)) throw new Error("The replay ends before the cat is caught.");
  return [board.movesPlayed, board.movesPlayed];
}
