// Several games of a match at once, for bots so quick that the pipes cost more than they do.
import type { Game } from "@hilltop/games";
import { type Bot, type BotProcess, openTracks } from "@hilltop/sandbox";
import { type Entrant, type PlayedGame, playGame } from "./game.ts";
import type { MatchSettings } from "./types.ts";

const [FEWEST_GAMES, MOST_GAMES] = [8, 34];
/** These keep a wave short, so that a long match can still make way between games. */
const [WAVE_CPU_MS, WAVE_TURNS] = [1000, 10_000];

/** How many of the games that are left to play at once, judging by the latest. Zero if it isn't worth it. */
export function waveSize({ seats }: PlayedGame, gamesLeft: number): number {
  const turns = seats.flatMap((seat) => seat.turns);
  const cpuMs = turns.reduce((total, turn) => total + turn.cpuMs, 0);
  const fitting = Math.floor(Math.min(MOST_GAMES, WAVE_CPU_MS / cpuMs, WAVE_TURNS / turns.length));
  return fitting < FEWEST_GAMES ? 0 : Math.min(fitting, gamesLeft);
}

/** The same games as `playGame` gives for these seeds, or null if anything went wrong in any of them. */
export async function playWave(
  game: Game,
  entrants: readonly (Entrant & { bot: BotProcess })[],
  settings: MatchSettings,
  seeds: readonly string[],
): Promise<PlayedGame[] | null> {
  const tracks = await Promise.all(entrants.map(({ bot }) => openTracks(bot, seeds.length)));
  const games = await Promise.all(
    seeds.map((seed, track) => {
      const seated = entrants.map((entrant, seat) => ({ ...entrant, bot: tracks[seat]?.[track] as Bot }));
      return playGame(game, seated, settings, seed).catch(() => null);
    }),
  );
  return games.every((played) => played !== null) ? games : null;
}
