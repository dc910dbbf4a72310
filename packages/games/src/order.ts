import type { Direction, Game } from "./types.ts";

/** Which way a role's leaderboard points. A ladder's score is a rating, whatever the game counts. */
export function boardOrderOf(game: Game, role: string): { better: Direction; tiebreak?: Direction } {
  if (game.format === "ladder") return { better: "higher" };
  return { better: game.roles.find(({ id }) => id === role)?.better ?? "higher", tiebreak: game.tiebreak };
}
