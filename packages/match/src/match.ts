import { BotPool, type Program, SandboxError } from "@hilltop/sandbox";
import { RefereeError } from "./errors.ts";
import type { PlayedGame } from "./game.ts";
import { seatingOf } from "./seating.ts";
import { gameSeed } from "./seeds.ts";
import { playSeries } from "./series.ts";
import type { GameRecord, Match } from "./types.ts";

/**
 * Plays up to the first game with a fatal fault. Rejects with `SandboxError` or `RefereeError` for a fault
 * of ours, and with the signal's reason when aborted. Its processes are then gone or in the pool.
 */
export async function playMatch(match: Match): Promise<GameRecord[]> {
  const records: GameRecord[] = [];
  for await (const record of playGames(match)) {
    records.push(record);
    await match.onGame?.(record);
  }
  return records;
}

/** The games of `playMatch`, for a caller that may stop early, and go on later with `firstGame`. */
export async function* playGames({
  game,
  programs,
  settings,
  seed,
  signal,
  pool = new BotPool(),
  firstGame = 1,
  playsEveryGame = false,
}: Match): AsyncGenerator<GameRecord> {
  signal?.throwIfAborted();
  const { options, roles } = seatingOf(game, settings.options);
  if (programs.length !== roles.length) {
    throw new RefereeError(
      `${game.id} has ${roles.length} seats, but the match has ${programs.length} bots.`,
    );
  }
  const entrants = roles.map((role, index) => {
    const program = programs[index] as Program;
    return { role, bot: pool.take(program, settings), style: program.style };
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

  signal?.addEventListener("abort", closeAll);
  try {
    const seeds = Array.from({ length: settings.gamesPerMatch - firstGame + 1 }, (_, index) =>
      gameSeed(seed, firstGame + index),
    );
    const series = playSeries(game, entrants, { ...settings, options }, seeds, playsEveryGame);
    for (const [index, own] of seeds.entries()) {
      const { seats, replay } = (await series.next().catch(blame)).value as PlayedGame;
      yield { seats, replay, number: firstGame + index, seed: own };
      signal?.throwIfAborted();
      if (isFatal({ seats })) break;
    }
  } catch (error) {
    await closeAll();
    throw error;
  } finally {
    signal?.removeEventListener("abort", closeAll);
    await Promise.all(entrants.map(({ bot }) => pool.giveBack(bot)));
  }
}

/** Whether a game ends its match. */
export const isFatal = ({ seats }: Pick<GameRecord, "seats">): boolean =>
  seats.some(({ fault }) => fault?.fatal);
