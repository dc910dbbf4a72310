// Helpers for tests that play real bots.
import { builtInGames, type Game } from "@hilltop/games";
import type { Program } from "@hilltop/sandbox";
import { programOf } from "@hilltop/sandbox/testing";
import type { MatchSettings } from "./types.ts";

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
