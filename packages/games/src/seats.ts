import { MOST_SEATS } from "@hilltop/formats";
import type { Game, Team } from "./types.ts";

/** An unranked game of a crowd has about this many bots, since each is a process to start. */
const UNRANKED_ENTRANTS = 8;

/** At an unranked table of up to this many, one opponent takes every other seat. */
export const MOST_SEATS_FOR_ONE_OPPONENT = 4;

export const minBotsOf = (game: Game): number => game.minBots ?? 2;

/** The size of the field in a trial or a try: the bot, and house bots to meet it. */
export const unrankedEntrants = (game: Game): number =>
  Math.max(minBotsOf(game), Math.min(UNRANKED_ENTRANTS, game.houseBots.length + 1));

/** The table for a field of this size, by default the smallest. The game's schema must have checked `options`. */
export function seatsOf(
  game: Game,
  options: unknown,
  entrants = minBotsOf(game),
): { role: string; team: Team | null }[] {
  const seats = game
    .seats(options, { entrants })
    .map((place) =>
      typeof place === "string"
        ? { role: place, team: null }
        : { role: place.role, team: place.team ?? null },
    );
  if (
    new Set(seats.map(({ role }) => role)).symmetricDifference(new Set(game.roles.map(({ id }) => id))).size >
    0
  ) {
    throw new Error("seats: each seat must be one of the roles, and each role must have a seat.");
  }
  if (seats.length > MOST_SEATS) throw new Error(`seats: a table has at most ${MOST_SEATS} seats.`);
  return seats;
}

export const rolesOf = (...table: Parameters<typeof seatsOf>): string[] =>
  seatsOf(...table).map(({ role }) => role);
