import {
  cpuMsOf,
  type GameRecord,
  HEAVY_GAME_MS,
  isFatal,
  type Match,
  playGames,
  playMatch,
} from "@hilltop/match";
import type { Slots } from "./slots.ts";

/** New work may have to wait for a game on a spare slot. */
const LONGEST_GAME_MS = 2000;

const isWorthSharing = (game: GameRecord): boolean =>
  cpuMsOf(game) >= HEAVY_GAME_MS && cpuMsOf(game) <= LONGEST_GAME_MS;

/**
 * The games of `playGames`. While a heavy match goes on from its first game, slots that have nothing else to do
 * play it from its last. They take one game at a time.
 */
export async function* playWithSpareSlots(slots: Slots, match: Match): AsyncGenerator<GameRecord> {
  const done = new AbortController();
  const signal = AbortSignal.any([done.signal, match.signal ?? []].flat());
  const lastGames: Promise<GameRecord[]>[] = [];
  let [ours, lastUnclaimed] = [0, match.settings.gamesPerMatch];

  const help = (): void => {
    while (slots.hasSpare && lastUnclaimed > ours && !signal.aborted) {
      const number = lastUnclaimed--;
      const settings = { ...match.settings, gamesPerMatch: number };
      const game = slots.use(0, () => playMatch({ ...match, settings, firstGame: number, signal }));
      lastGames.unshift(game);
      game.then(help, () => {});
    }
  };

  try {
    let previous: GameRecord | undefined;
    for await (const game of playGames(match)) {
      yield game;
      if (isFatal(game)) return;
      if (game.number >= lastUnclaimed) break;
      ours = game.number + 1;
      // A game that shares its replay with the one before was counted, not played.
      if (previous && previous.replay !== game.replay && isWorthSharing(game)) help();
      previous = game;
    }
    for (const played of lastGames) {
      const [game] = (await played) as [GameRecord];
      yield game;
      if (isFatal(game)) return;
    }
  } finally {
    done.abort();
    await Promise.allSettled(lastGames);
  }
}
