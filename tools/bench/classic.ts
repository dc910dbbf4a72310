// Catch the Cat as the classic runners play it: a new process for each bot and game, with no sandbox.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { isCaught, parseMove, play, roleToMove, startingBoard } from "@hilltop/games/catch-the-cat/rules";

export type Command = [program: string, ...args: string[]];

function start([program, ...args]: Command) {
  const child = spawn(program, args, { stdio: ["pipe", "pipe", "inherit"] });
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  return {
    async ask(cells: string): Promise<unknown> {
      child.stdin.write(`${cells}\n`);
      return JSON.parse(`${(await lines.next()).value}`);
    },
    end: () => child.kill("SIGKILL") && once(child, "close"),
  };
}

export async function playClassic(
  commands: Record<"cat" | "catcher", Command>,
  games: number,
): Promise<void> {
  for (let game = 0; game < games; game++) {
    const bots = { cat: start(commands.cat), catcher: start(commands.catcher) };
    let board = startingBoard();
    while (!isCaught(board))
      board = play(board, parseMove(board, await bots[roleToMove(board)].ask(board.cells)));
    await Promise.all([bots.cat.end(), bots.catcher.end()]);
  }
}
