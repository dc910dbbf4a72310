import { BotPool, type Program, SandboxError } from "@hilltop/sandbox";
import { RefereeError } from "./errors.ts";
import { type PlayedGame, playGame } from "./game.ts";
import { seatingOf } from "./seating.ts";
import { gameSeed } from "./seeds.ts";
import { playInThread } from "./thread/parent.ts";
import type { GameRecord, Match, SeatRecord } from "./types.ts";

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
    let sure: PlayedGame | undefined;
    for (let number = firstGame; number <= settings.gamesPerMatch; number++) {
      const own = gameSeed(seed, number);
      const played = sure ?? (await play(game, entrants, { ...settings, options }, own).catch(blame));
      const { usedChance, ...record } = played;
      yield { ...record, number, seed: own };
      signal?.throwIfAborted();
      if (record.seats.some(({ fault }) => fault?.fatal)) break;
      // No seed has had a say in this game, so every seed gives it. A host's referee may have other chance.
      const isSure = !usedChance && !game.module && !entrants.some(({ bot }) => bot.mayHaveUsedChance);
      if (isSure && !playsEveryGame && !record.seats.some(hitLimit)) sure = played;
    }
  } catch (error) {
    await closeAll();
    throw error;
  } finally {
    signal?.removeEventListener("abort", closeAll);
    await Promise.all(entrants.map(({ bot }) => pool.giveBack(bot)));
  }
}

/** Time and memory vary from run to run. */
const hitLimit = ({ fault }: SeatRecord): boolean => fault?.kind === "timeout" || fault?.kind === "memory";
