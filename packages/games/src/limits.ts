import type { Game, Limits } from "./types.ts";

const FIRST_MOVE_CPU_MS = 2000;

/** `options` have been checked. */
export function limitsOf(
  game: Game,
  { moveCpuMs, options }: { moveCpuMs: number; options: unknown },
): Limits {
  const firstMoveCpuMs = game.firstMoveCpuMs?.(options) ?? FIRST_MOVE_CPU_MS;
  return { firstMoveCpuMs: Math.max(firstMoveCpuMs, moveCpuMs), moveCpuMs };
}
