import { type Game, type HouseBot, unrankedEntrants } from "@hilltop/games";
import { RefereeError } from "./errors.ts";
import { buildHouseBot } from "./house.ts";
import { playMatch } from "./match.ts";
import type { Verdict } from "./prepare.ts";
import { seatingOf } from "./seating.ts";
import type { Trial, TrialGame } from "./types.ts";

/** The time that the bots of a trial or a try may use together. */
export const UNRANKED_BUDGET_MS = 20_000;

/**
 * One game against each trial house bot, up to the bot's first fatal fault or the end of the budget. The seeds are the trial's
 * own, so it gives away nothing about the arena's. A house bot's fault stays on the house bot's seat.
 */
export async function playTrial({ role, program, ...terms }: Trial): Promise<TrialGame[]> {
  const { game } = terms;
  const settings = { ...terms.settings, gamesPerMatch: 1, isTrial: true };
  const budget = { leftMs: UNRANKED_BUDGET_MS };
  const played: TrialGame[] = [];
  const entrants = unrankedEntrants(game);
  const tables = await Promise.all(
    lineUps(game, seatingOf(game, settings.options, entrants).roles, role).map(async (houseBots) => ({
      houseBots,
      players: await Promise.all(houseBots.map((bot) => (bot ? buildHouseBot(game, bot) : program))),
    })),
  );
  for (const { houseBots, players } of tables) {
    const number = played.length + 1;
    const match = { ...terms, players, entrants, settings, budget, seed: `trial ${number}` };
    for (const record of await playMatch(match)) played.push({ houseBots, game: { ...record, number } });
    if (budget.leftMs <= 0 || played.at(-1)?.game.seats[houseBots.indexOf(null)]?.fault?.fatal) break;
  }
  return played;
}

/** The bot's worst fault in a trial, and how long it lasted. */
export function verdictOf(trial: readonly TrialGame[]): Verdict {
  const own = trial.flatMap(({ houseBots, game }) => game.seats[houseBots.indexOf(null)] ?? []);
  const faults = own.flatMap(({ fault }) => fault ?? []);
  return {
    fault: faults.find(({ fatal }) => fatal) ?? faults[0] ?? null,
    turns: own.reduce((sum, { turns }) => sum + turns.length, 0),
  };
}

function lineUps(game: Game, roles: readonly string[], role: string): TrialGame["houseBots"][] {
  const own = roles.indexOf(role);
  if (own < 0) throw new RefereeError(`${game.id} has no seat for the role ${role}.`);
  const rivals = roles.map((other, index) =>
    index === own ? null : game.houseBots.filter((bot) => bot.trial && bot.role === other),
  );
  if (rivals.some((bots) => bots?.length === 0)) return [];
  // The seats of one role take its house bots in turn, so a large table meets them all in one game.
  const seatsOfRole = (other: string | undefined): number[] =>
    [...roles.keys()].filter((seat) => seat !== own && roles[seat] === other);
  const games = Math.max(
    ...rivals.map((bots, seat) => (bots ? Math.ceil(bots.length / seatsOfRole(roles[seat]).length) : 1)),
  );
  return Array.from({ length: games }, (_, round) =>
    rivals.map((bots, seat) => {
      const seats = seatsOfRole(roles[seat]);
      return bots ? (bots[(round * seats.length + seats.indexOf(seat)) % bots.length] as HouseBot) : null;
    }),
  );
}
