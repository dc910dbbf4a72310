import type { Game } from "@hilltop/games";
import type { BotProcess } from "@hilltop/sandbox";
import { type Entrant, type PlayedGame, playGame } from "./game.ts";
import { playInThread } from "./thread/parent.ts";
import type { MatchSettings, SeatRecord } from "./types.ts";
import { playWave, waveSize } from "./wave.ts";

/** The game for each seed, by the quickest way that gives the same games as playing them one by one. */
export async function* playSeries(
  game: Game,
  entrants: readonly (Entrant & { bot: BotProcess })[],
  settings: MatchSettings,
  seeds: readonly string[],
  playsEveryGame: boolean,
): AsyncGenerator<PlayedGame> {
  // A host's referee may keep state between games, and have other chance than ours.
  if (game.module) {
    for (const seed of seeds) yield await playInThread(game, entrants, settings, seed);
    return;
  }
  const left = [...seeds];
  let hasWaveFailed = false;
  while (left.length > 0) {
    let latest = await playGame(game, entrants, settings, left.shift() as string);
    yield latest;

    // No seed has had a say in this game, so every seed gives it.
    const isSure = !latest.usedChance && !entrants.some(({ bot }) => bot.mayHaveUsedChance);
    if (isSure && !playsEveryGame && !latest.seats.some(hitLimit)) yield* left.splice(0).map(() => latest);

    while (!hasWaveFailed && entrants.every(({ bot }) => bot.hasTracks)) {
      const size = waveSize(latest, left.length);
      if (size === 0) break;
      const wave = await playWave(game, entrants, settings, left.slice(0, size));
      hasWaveFailed = wave === null;
      if (wave) left.splice(0, size);
      for (latest of wave ?? []) yield latest;
    }
  }
}

/** Time and memory vary from run to run. */
const hitLimit = ({ fault }: SeatRecord): boolean => fault?.kind === "timeout" || fault?.kind === "memory";
