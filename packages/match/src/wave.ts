// Several games of a match at once, for bots so quick that the pipes cost more than they do.
import type { Game } from "@hilltop/games";
import { type Bot, type BotProcess, openTracks } from "@hilltop/sandbox";
import { type Entrant, type PlayedGame, playGame } from "./game.ts";
import type { MatchSettings } from "./types.ts";

const MOST_GAMES = 34;
/** Keeps a wave short, so that a long match can still make way between games. */
const MOST_TURNS = 10_000;
/** From here on, the bots' own thinking is most of what a game costs. */
export const HEAVY_GAME_MS = 80;

type Seated = Pick<PlayedGame, "seats">;

const turnsOf = ({ seats }: Seated) => seats.flatMap((seat) => seat.turns);
export const cpuMsOf = (game: Seated): number => turnsOf(game).reduce((total, { cpuMs }) => total + cpuMs, 0);

/** How many of the games that are left to play at once, judging by the latest. */
export function waveSize(latest: PlayedGame, gamesLeft: number): number {
  if (cpuMsOf(latest) >= HEAVY_GAME_MS || latest.seats.some(({ fault }) => fault)) return 0;
  return Math.min(gamesLeft, MOST_GAMES, Math.floor(MOST_TURNS / turnsOf(latest).length));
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
