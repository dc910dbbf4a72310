import { builtInGames, type Game, type HouseBot, loadGames } from "@hilltop/games";
import { readConfig } from "../config.ts";
import { UsageError } from "../exit.ts";

export async function findGame(text: string): Promise<Game> {
  const id = text.toLowerCase();
  const builtIn = builtInGames.get(id);
  if (builtIn) return builtIn;
  const { games, problems } = await loadGames(readConfig("HILLTOP_GAMES_DIR").HILLTOP_GAMES_DIR);
  const game = games.get(id);
  for (const problem of game ? problems.filter((each) => each.includes(`"${id}"`)) : [])
    console.error(problem);
  if (game) return game;
  const choice = `There is no game "${text}". Choose from ${[...games.keys()].join(", ")}, or set HILLTOP_GAMES_DIR.`;
  throw new UsageError([choice, ...problems].join("\n"));
}

/** A game with one role needs none named. */
export function findRole<Role extends { id: string }>(
  { title, roles }: { title: string; roles: readonly Role[] },
  text: string | undefined,
): Role {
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
