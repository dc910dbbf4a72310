// Helpers for tests that play real bots.
import { spawn } from "node:child_process";
import { availableParallelism } from "node:os";
import { builtInGames, type Game } from "@hilltop/games";
import type { Program } from "@hilltop/sandbox";
import { programOf } from "@hilltop/sandbox/testing";
import { playMatch } from "./match.ts";
import type { GameRecord, MatchSettings } from "./types.ts";

export const game = builtInGames.get("catch-the-cat") as Game;
export const settings: MatchSettings = { ...game.defaults, gamesPerMatch: 1, options: {} };

export const STEP = "return field.STEPS.find((step) => field.isValidMove(step));";
export const DROP = `for (;;) {
  const cell = [Math.floor(11 * Math.random()), Math.floor(11 * Math.random())];
  if (field.isValidPosition(cell)) return cell;
}`;

/** `body` starts on line 2, and may read `turn`, which counts from 1. */
export function botOf(body: string): Promise<Program> {
  const source = `let turn = 0; export function takeTurn(field) { turn++;\n${body}\n}`;
  return programOf(source, new URL("kit/", game.folder));
}

/** Returns a function that plays a cat against the catcher with this body, always on one seed. */
export async function oneGameAgainst(catcherBody: string) {
  const catcher = await botOf(catcherBody);
  return async (cat: Program, changes: Partial<MatchSettings> = {}): Promise<GameRecord | undefined> => {
    const [record] = await playMatch({
      game,
      players: [cat, catcher],
      settings: { ...settings, ...changes },
      seed: "s",
    });
    return record;
  };
}

/** Starts some busy loops for each core, and returns the function that ends them. */
export function oversubscribeCores(loopsPerCore = 4): () => void {
  const hogs = Array.from({ length: loopsPerCore * availableParallelism() }, () =>
    spawn("/bin/sh", ["-c", "ulimit -t 30; while :; do :; done"], { detached: true, stdio: "ignore" }),
  );
  return () => {
    for (const hog of hogs) hog.kill("SIGKILL");
  };
}
