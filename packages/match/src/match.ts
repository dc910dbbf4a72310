import { BotPool, type Program, SandboxError } from "@hilltop/sandbox";
import { RefereeError } from "./errors.ts";
import { playGame } from "./game.ts";
import { seatingOf } from "./seating.ts";
import { gameSeed } from "./seeds.ts";
import { playInThread } from "./thread/parent.ts";
import type { GameRecord, Match } from "./types.ts";

/**
 * Plays up to the first game with a fatal fault. Rejects with `SandboxError` or `RefereeError` for a fault
 * of ours, and with the signal's reason when aborted. Its processes are then gone or in the pool.
 */
export async function playMatch({
  game,
  programs,
  settings,
  seed,
  signal,
  onGame,
  pool = new BotPool(),
}: Match): Promise<GameRecord[]> {
  signal?.throwIfAborted();
  const { options, roles } = seatingOf(game, settings.options);
  if (programs.length !== roles.length) {
    throw new RefereeError(
      `${game.id} has ${roles.length} seats, but the match has ${programs.length} bots.`,
    );
  }
  const entrants = roles.map((role, index) => {
    const program = programs[index] as Program;
    return {
      role,
      bot: pool.take(program, settings),
      style: program.style,
    };
  });
  const closeAll = () => Promise.all(entrants.map(({ bot }) => bot.close()));
  const blame = (cause: unknown): never => {
    signal?.throwIfAborted();
    if (cause instanceof SandboxError || cause instanceof RefereeError) throw cause;
    throw new RefereeError(
      `The referee of ${game.id} failed: ${cause instanceof Error ? cause.message : cause}`,
      { cause },
    );
  };

  const play = game.module ? playInThread : playGame;
  signal?.addEventListener("abort", closeAll);
  try {
    const records: GameRecord[] = [];
    for (let number = 1; number <= settings.gamesPerMatch; number++) {
      const played = await play(game, entrants, { ...settings, options }, gameSeed(seed, number)).catch(
        blame,
      );
      const record = { number, ...played };
      records.push(record);
      await onGame?.(record);
      signal?.throwIfAborted();
      if (record.seats.some(({ fault }) => fault?.fatal)) break;
    }
    return records;
  } catch (error) {
    await closeAll();
    throw error;
  } finally {
    signal?.removeEventListener("abort", closeAll);
    await Promise.all(entrants.map(({ bot }) => pool.giveBack(bot)));
  }
}
