import type { Json } from "@hilltop/games";
import type { MatchSettings } from "./types.ts";

const CHARS_PER_MATCH = 64_000_000;
const LEAST_CHARS_PER_GAME = 256_000;

/**
 * A list of moves for a host's referee, which may write down whatever a bot answers. Once a game has had its part of the
 * room, each further move is kept as null, so that long answers can't exhaust the referee's memory or ours.
 */
export function boundedMoves({ gamesPerMatch }: MatchSettings): Json[] {
  const moves: Json[] = [];
  let charsLeft = Math.max(LEAST_CHARS_PER_GAME, CHARS_PER_MATCH / gamesPerMatch);
  const fits = (move: Json): boolean => {
    if (charsLeft > 0) charsLeft -= JSON.stringify(move)?.length ?? 0;
    return charsLeft > 0;
  };
  const push = (...added: Json[]) =>
    Array.prototype.push.apply(
      moves,
      added.map((move) => (fits(move) ? move : null)),
    );
  return Object.defineProperty(moves, "push", { value: push });
}
