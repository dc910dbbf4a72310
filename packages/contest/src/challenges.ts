// An entrant may set one of their ranked bots against any other. The games count for nobody.
import { LIMITS, Refusal } from "@hilltop/contract";
import { type Holder, owns } from "./people.ts";
import { isFrozen } from "./phases.ts";
import type { ArenaState, BotState } from "./state.ts";

/** A bot, and its version on the boards if it has one. */
export type Rival = Pick<
  BotState,
  "id" | "name" | "role" | "ownerId" | "teamId" | "withdrawnAt" | "banReason"
> & {
  rankedVersion: number | null;
};

export interface Dare {
  by: Holder & { isStaff: boolean };
  bot: Rival;
  opponent: Rival;
  /** The role of each seat. */
  seats: readonly string[];
  /** The sender's challenges that are being played, and those of the last hour. */
  sent: { running: number; recent: number };
}

/** Throws a `Refusal` unless the challenge may be played. */
export function requireChallenge(arena: ArenaState, { by, bot, opponent, seats, sent }: Dare): void {
  if (!by.isStaff && !owns(by, bot)) throw new Refusal(403, "You can send only a bot of your own.", "bot");
  // This comes before anything that depends on results.
  if (isFrozen(arena) && !by.isStaff)
    throw new Refusal(409, "Challenges wait until the results are revealed.");
  for (const [field, { name, rankedVersion, withdrawnAt, banReason }] of Object.entries({ bot, opponent }))
    if (rankedVersion === null || withdrawnAt || banReason !== null)
      throw new Refusal(422, `${field}: ${name} is not ranked.`, field);
  if (bot.id === opponent.id) throw new Refusal(422, "opponent: must be another bot.", "opponent");
  if (seatingsOf(seats, [bot.role, opponent.role]).length === 0)
    throw new Refusal(
      422,
      `opponent: A ${bot.role} and a ${opponent.role} don't make a table in this game.`,
      "opponent",
    );
  if (sent.running >= LIMITS.challengesAtOnce)
    throw new Refusal(429, `You have ${sent.running} challenges being played. Wait for one to finish.`);
  if (sent.recent >= LIMITS.challengesPerHour)
    throw new Refusal(429, `You may send ${LIMITS.challengesPerHour} challenges an hour.`);
}

/**
 * The matches between two bots with these roles, each as the bot (0 or 1) in every seat. Two of one role take the seats in
 * turn, and then swap. There are none if the two can't fill the table.
 */
export function seatingsOf(seats: readonly string[], roles: readonly string[]): number[][] {
  const seatings =
    roles[0] === roles[1]
      ? [0, 1].map((first) => seats.map((_, seat) => (first + seat) % 2))
      : [seats.map((role) => roles.indexOf(role))];
  return seatings.filter(
    (sides) => new Set(sides).size === 2 && sides.every((side, seat) => roles[side] === seats[seat]),
  );
}
