import { builtInGames, type Game, type HouseBot, type Role } from "@hilltop/games";
import { UsageError } from "../exit.ts";

export function findGame(id: string): Game {
  const game = builtInGames.get(id.toLowerCase());
  if (game) return game;
  throw new UsageError(`There is no game "${id}". Choose from ${[...builtInGames.keys()].join(", ")}.`);
}

/** A game with one role needs none named. */
export function findRole({ title, roles }: Game, text: string | undefined): Role {
  const role = roles.find(({ id }) => (text === undefined ? roles.length === 1 : id === text.toLowerCase()));
  if (role) return role;
  const cause = text === undefined ? "Give a --role" : `"${text}" is not a role`;
  throw new UsageError(`${cause}: ${title} has ${roles.map(({ id }) => id).join(" and ")}.`);
}

const squash = (name: string): string => name.toLowerCase().replace(/[\s_-]/g, "");

/** `Ring Cat`, `ring-cat` and `RingCat` are one name. */
export function findHouseBot(game: Game, name: string): HouseBot | undefined {
  return game.houseBots.find((bot) => squash(bot.name) === squash(name));
}
