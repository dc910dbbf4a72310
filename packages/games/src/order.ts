import { formatOf } from "@hilltop/formats";
import type { Direction, Game } from "./types.ts";

/** Which way a role's leaderboard points. Where places count, higher is better whatever the game counts. */
export function boardOrderOf(game: Game, role: string): { better: Direction; tiebreak?: Direction } {
  if (formatOf(game).traits.judgesBy === "place") return { better: "higher" };
  return { better: game.roles.find(({ id }) => id === role)?.better ?? "higher", tiebreak: game.tiebreak };
}
