import type { Game, Limits } from "./types.ts";

const FIRST_MOVE_CPU_MS = 2000;

/** The game's schema must have checked `options`. */
export function limitsOf(
  game: Game,
  { moveCpuMs, options }: { moveCpuMs: number; options: unknown },
): Limits {
  const firstMoveCpuMs = game.firstMoveCpuMs?.(options) ?? FIRST_MOVE_CPU_MS;
  return { firstMoveCpuMs: Math.max(firstMoveCpuMs, moveCpuMs), moveCpuMs };
}
