import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { isCaught, parseMove, play, startingBoard } from "@hilltop/games/catch-the-cat/rules";
import { z } from "zod";
import type { Case } from "./types.ts";

const Recording = z.object({
  cat: z.string(),
  catcher: z.string(),
  score: z.number(),
  moves: z.array(z.unknown()),
});

export function catchTheCatCases(folder: string): Case[] {
  const file = join(folder, "games.json");
  if (!existsSync(file)) return [];
  const recordings = z.array(Recording).safeParse(JSON.parse(readFileSync(file, "utf8")));
  if (!recordings.success) throw new Error(`games.json is malformed\n${z.prettifyError(recordings.error)}`);
  return recordings.data.map((recording) => ({
    name: `rules, ${recording.cat} v ${recording.catcher}`,
    check: () => checkRules(recording),
  }));
}

function checkRules({ moves, score }: z.infer<typeof Recording>): void {
  let board = startingBoard();
  for (const move of moves) {
    const label = `move ${board.movesPlayed + 1}, ${JSON.stringify(move)},`;
    if (isCaught(board)) throw new Error(`${label} comes after the cat is caught`);
    try {
      board = play(board, parseMove(board, move));
    } catch (error) {
      throw new Error(`${label} is illegal: ${(error as Error).message}`);
    }
  }
  if (!isCaught(board)) throw new Error("the cat is still free after the last move");
  if (board.movesPlayed !== score) throw new Error(`the rules score ${board.movesPlayed}, not ${score}`);
}
